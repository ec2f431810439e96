// Fills a message's struct field by field, holding each to the table. JSON and text commands both
// come through here, so they cannot differ in what they allow.
#pragma once

#include "common/arena.h"
#include "protocol/messages/table.h"

struct message_builder {
    const char *message_name;
    const struct field_list *fields;
    void *body; // starts zeroed
    struct arena *arena;
    struct problem *problem;
    uint64_t given;    // a bit for each field in the list
    uint64_t deciding; // the same, for those that have asked for something
    unsigned decided;
};

struct message_builder builder_for_request(const struct message_spec *spec, struct request *request,
                                           struct arena *arena, struct problem *problem);

bool builder_has(const struct message_builder *builder, const struct field *field);

// Each of the rest is false, with the problem set, on a refusal.

// Comes before a field's value, and refuses a repeat. Setting the value refuses a conflict.
bool builder_claim(struct message_builder *builder, const struct field *field);

bool builder_set_int(struct message_builder *builder, const struct field *field, int64_t value);
bool builder_set_real(struct message_builder *builder, const struct field *field, double value);
bool builder_set_bool(struct message_builder *builder, const struct field *field, bool value);
// May trim or fold `text` in place; the message borrows it.
bool builder_set_text(struct message_builder *builder, const struct field *field, char *text);
bool builder_set_tiles(struct message_builder *builder, const struct field *field,
                       struct tiles tiles);

// Says what the field takes.
bool builder_refuse_value(struct message_builder *builder, const struct field *field);
bool builder_refuse_name(struct message_builder *builder, const char *unknown);
bool builder_refuse_repeat(const char *name, struct problem *problem);

// Refuses a message that lacks a field, or whose fields do not decide all of `needs`.
bool builder_finish(struct message_builder *builder, unsigned needs);

static inline void *builder_slot(const struct message_builder *builder, const struct field *field)
{
    return (char *)builder->body + field->offset;
}
