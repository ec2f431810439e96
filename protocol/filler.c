#include "protocol/filler.h"

#include "common/ascii.h"
#include "protocol/label.h"

struct filler filler_for_request(const struct message_spec *spec, struct request *request,
                                 struct arena *arena, struct problem *problem)
{
    request->type = (enum request_type)(spec - request_table);
    return (struct filler){.message_name = spec->name,
                           .record = &spec->record,
                           .body = &request->as,
                           .arena = arena,
                           .problem = problem};
}

static uint32_t bit_of(const struct filler *filler, const struct field *field)
{
    return UINT32_C(1) << (field - filler->record->fields);
}

bool filler_has(const struct filler *filler, const struct field *field)
{
    return filler->given & bit_of(filler, field);
}

bool filler_refuse_repeat(const char *name, struct problem *problem)
{
    return REFUSE(problem, ERROR_BAD_REQUEST, "\"%s\" is given twice. Give it once.", name);
}

bool filler_claim(struct filler *filler, const struct field *field)
{
    if (filler_has(filler, field))
        return filler_refuse_repeat(field->name, filler->problem);
    filler->given |= bit_of(filler, field);
    return true;
}

static bool decide(struct filler *filler, const struct field *field)
{
    if (filler->decided & field->decides) {
        const struct field *other = filler->record->fields;
        while (!(filler->deciding & bit_of(filler, other)) || !(other->decides & field->decides))
            other++;
        return REFUSE(filler->problem, ERROR_BAD_REQUEST,
                      "\"%s\" and \"%s\" conflict. Give one of them.", other->name, field->name);
    }
    filler->deciding |= bit_of(filler, field);
    filler->decided |= field->decides;
    return true;
}

static bool refuse_with(struct filler *filler, struct buffer *message)
{
    problem_set(filler->problem, ERROR_BAD_REQUEST, "%s.", buffer_text(message));
    buffer_free(message);
    return false;
}

bool filler_refuse_value(struct filler *filler, const struct field *field)
{
    struct buffer message = {0};
    buffer_printf(&message, "\"%s\" must be ", field->name);
    field_describe(field, &message);
    return refuse_with(filler, &message);
}

// Lists the fields that decide any of `decides`, or all of them for 0.
static void list_fields(const struct record *record, unsigned decides, struct buffer *out)
{
    size_t count = 0;
    for (size_t i = 0; i < record->count; i++)
        count += !decides || (record->fields[i].decides & decides);

    for (size_t i = 0, listed = 0; i < record->count; i++) {
        if (!decides || (record->fields[i].decides & decides)) {
            buffer_add_list_separator(out, listed++, count);
            buffer_add_text(out, record->fields[i].name);
        }
    }
}

bool filler_refuse_name(struct filler *filler, const char *unknown)
{
    struct buffer message = {0};
    buffer_printf(&message, "%s does not take \"%s\". It takes %s", filler->message_name,
                  excerpt_of(unknown).text, filler->record->count ? "" : "nothing more");
    list_fields(filler->record, 0, &message);
    return refuse_with(filler, &message);
}

bool filler_set_int(struct filler *filler, const struct field *field, int64_t value)
{
    if (value < field->min || value > field_max(field))
        return filler_refuse_value(filler, field);
    if (field->kind == FIELD_INT)
        *(int64_t *)filler_slot(filler, field) = value;
    else if (field->kind == FIELD_MAYBE_INT)
        *(struct maybe_int *)filler_slot(filler, field) = (struct maybe_int){true, value};
    else
        return filler_refuse_value(filler, field);
    return decide(filler, field);
}

bool filler_set_real(struct filler *filler, const struct field *field, double value)
{
    if (!(value >= (double)field->min / 1000 && value <= (double)field_max(field) / 1000))
        return filler_refuse_value(filler, field);
    *(double *)filler_slot(filler, field) = value;
    return decide(filler, field);
}

bool filler_set_bool(struct filler *filler, const struct field *field, bool value)
{
    if (field->kind == FIELD_BOOL)
        *(bool *)filler_slot(filler, field) = value;
    else if (field->kind == FIELD_MAYBE_BOOL)
        *(struct maybe_bool *)filler_slot(filler, field) = (struct maybe_bool){true, value};
    else
        return filler_refuse_value(filler, field);
    return !value || decide(filler, field); // "easy":false asks for nothing
}

static bool check_choice(struct filler *filler, const struct field *field, const char *text)
{
    for (const char *const *choice = field->choices; *choice; choice++)
        if (strcmp(text, *choice) == 0)
            return true;
    return filler_refuse_value(filler, field);
}

static bool check_label(struct filler *filler, const struct field *field, const char *text)
{
    size_t length = field->form == TEXT_SEED ? strlen(text) : label_characters(text);
    if (length == 0 || length < (size_t)field->min || length > (size_t)field->max)
        return filler_refuse_value(filler, field);

    const char *fault = label_fault(text);
    return !fault || REFUSE(filler->problem, ERROR_BAD_REQUEST,
                            "\"%s\" %s. Use plain, visible text.", field->name, fault);
}

bool filler_set_text(struct filler *filler, const struct field *field, char *text)
{
    if (field->kind != FIELD_TEXT && ascii_parse_number(text, &(int64_t){0}))
        return REFUSE(filler->problem, ERROR_BAD_REQUEST,
                      "\"%s\" must be given without quotes: it is not text.", field->name);
    if (field->kind != FIELD_TEXT)
        return filler_refuse_value(filler, field);

    bool is_label = field->form == TEXT_LABEL || field->form == TEXT_SEED;
    if (is_label || field->choices)
        text = ascii_trim(text);
    if (field->form == TEXT_SEED || field->choices)
        ascii_fold(text);

    if (field->choices && !check_choice(filler, field, text))
        return false;
    if (is_label && !check_label(filler, field, text))
        return false;
    *(const char **)filler_slot(filler, field) = text;
    return decide(filler, field);
}

bool filler_set_tiles(struct filler *filler, const struct field *field, struct tiles tiles)
{
    *(struct tiles *)filler_slot(filler, field) = tiles;
    return decide(filler, field);
}

bool filler_finish(struct filler *filler, unsigned needs)
{
    struct buffer message = {0};
    for (size_t i = 0; i < filler->record->count; i++) {
        const struct field *field = &filler->record->fields[i];
        if (field->presence == FIELD_ALWAYS && !filler_has(filler, field)) {
            buffer_printf(&message, "%s needs \"%s\": ", filler->message_name, field->name);
            field_describe(field, &message);
            return refuse_with(filler, &message);
        }
    }
    if (needs & ~filler->decided) {
        buffer_printf(&message, "%s needs one of ", filler->message_name);
        list_fields(filler->record, needs, &message);
        return refuse_with(filler, &message);
    }
    return true;
}
