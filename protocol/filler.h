// Fills a message's struct field by field, holding each to the table. JSON and text commands both
// come through here, so they cannot differ in what they allow.
#pragma once

#include "protocol/arena.h"
#include "protocol/table.h"

struct filler {
    const char *message_name;
    const struct record *record;
    void *body; // starts zeroed
    struct arena *arena;
    struct problem *problem;
    uint32_t given;    // a bit for each field of the record
    uint32_t deciding; // the same, for those that have asked for something
    unsigned decided;
};

struct filler filler_for_request(const struct message_spec *spec, struct request *request,
                                 struct arena *arena, struct problem *problem);

bool filler_has(const struct filler *filler, const struct field *field);

// Each of the rest is false, with the problem set, on a refusal.

// Comes before a field's value, and refuses a repeat. Setting the value refuses a conflict.
bool filler_claim(struct filler *filler, const struct field *field);

bool filler_set_int(struct filler *filler, const struct field *field, int64_t value);
bool filler_set_real(struct filler *filler, const struct field *field, double value);
bool filler_set_bool(struct filler *filler, const struct field *field, bool value);
// May trim or fold `text` in place; the message borrows it.
bool filler_set_text(struct filler *filler, const struct field *field, char *text);
bool filler_set_tiles(struct filler *filler, const struct field *field, struct tiles tiles);

// Says what the field takes.
bool filler_refuse_value(struct filler *filler, const struct field *field);
bool filler_refuse_name(struct filler *filler, const char *unknown);
bool filler_refuse_repeat(const char *name, struct problem *problem);

// Refuses a message that lacks a field, or whose fields do not decide all of `needs`.
bool filler_finish(struct filler *filler, unsigned needs);

static inline void *filler_slot(const struct filler *filler, const struct field *field)
{
    return (char *)filler->body + field->offset;
}
