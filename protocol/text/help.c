#include "protocol/text/help.h"

#include "protocol/json/json.h"
#include "protocol/messages/table.h"
#include "protocol/text/text.h"

static const char *example_of(const struct message_spec *spec)
{
    return spec->example ? spec->example : spec->name;
}

void help_write_json_example(const struct message_spec *spec, struct buffer *out)
{
    struct arena arena = {0};
    struct request request;
    struct problem problem;
    if (text_decode_request(example_of(spec), strlen(example_of(spec)), &arena, &request, &problem))
        json_encode_request(&request, out);
    arena_free(&arena);
}

static void write_overview(struct buffer *out)
{
    buffer_add_text(out, "Slide the tiles into order, with the gap last. To move, type\n"
                         "  15   or   12 8 7     tiles next to the gap, in turn\n"
                         "  left   or   R2U      the way tiles go; or arrow keys, then Enter\n"
                         "Commands (help NAME explains one, and shows it as JSON):\n");
    for (size_t i = 0; i < REQUEST_TYPE_COUNT; i++)
        buffer_printf(out, "  %-20s %s\n", example_of(&request_table[i]), request_table[i].help);
}

static void write_topic(const struct message_spec *spec, struct buffer *out)
{
    buffer_printf(out, "%s: %s\n  %s\n  ", spec->name, spec->help, example_of(spec));
    help_write_json_example(spec, out);
    buffer_add_char(out, '\n');
    for (size_t i = 0; i < spec->fields.count; i++) {
        const struct field *field = &spec->fields.items[i];
        buffer_printf(out, "%s (", field->name);
        field_describe(field, out);
        buffer_printf(out, ")\n  %s\n", field->help);
    }
    if (field_find(&spec->fields, "rows"))
        buffer_add_text(out, "A size may stand alone: 5, or 3 5 (rows first), or 5x3 (width "
                             "first).\n");
}

bool help_write(const char *topic, struct buffer *out, struct problem *problem)
{
    const struct message_spec *spec = topic ? table_find_command(topic) : NULL;
    if (topic && !spec)
        return REFUSE(problem, ERROR_NOT_FOUND, "There is no command \"%s\". Ask for help alone.",
                      excerpt_of(topic).text);
    if (spec)
        write_topic(spec, out);
    else
        write_overview(out);
    return true;
}
