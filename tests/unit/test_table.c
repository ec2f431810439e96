// What must hold for every row of the message table, present and future.
#include "protocol/json/json.h"
#include "protocol/text/help.h"
#include "protocol/text/text.h"
#include "tests/unit/check.h"

static void check_fields(const struct field_list *fields)
{
    assert_true(fields->count <= 64); // the builder has a bit for each
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = &fields->items[i];
        assert_ptr_equal(field_find(fields, field->name), field);
        assert_true(strlen(field->help) > 0);
        assert_true(field->min <= field_max(field));
        assert_int_equal(field->kind == FIELD_LIST, field->items != NULL);
        if (field->items)
            check_fields(field->items);
    }
}

static void check_table(const struct message_spec *table, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_ptr_equal(table_find(table, count, table[i].name), &table[i]);
        assert_null(field_find(&table[i].fields, "type"));
        assert_null(field_find(&table[i].fields, "id"));
        check_fields(&table[i].fields);
    }
}

TEST(names_are_unique_and_fields_are_explained)
{
    check_table(request_table, REQUEST_TYPE_COUNT);
    check_table(response_table, RESPONSE_TYPE_COUNT);
    for (size_t i = 0; i < REQUEST_TYPE_COUNT; i++) {
        const struct message_spec *spec = &request_table[i];
        assert_ptr_equal(table_find_command(spec->name), spec);
        assert_ptr_equal(table_find_command(spec->alias ? spec->alias : spec->name), spec);
        assert_non_null(table_find(response_table, RESPONSE_TYPE_COUNT, spec->reply));
    }
}

TEST(every_example_parses_as_text_and_as_json)
{
    struct arena arena = {0};
    for (size_t i = 0; i < REQUEST_TYPE_COUNT; i++) {
        const struct message_spec *spec = &request_table[i];
        const char *example = spec->example ? spec->example : spec->name;
        struct request request;
        struct problem problem;
        if (!text_decode_request(example, strlen(example), &arena, &request, &problem))
            fail_msg("<%s>: %s", example, problem.message);
        assert_int_equal(request.type, i);

        struct buffer json = {0};
        help_write_json_example(spec, &json);
        if (!json_decode_request(json.bytes, json.length, &arena, &request, &problem))
            fail_msg("<%s>: %s", buffer_text(&json), problem.message);
        assert_int_equal(request.type, i);
        buffer_free(&json);
    }
    arena_free(&arena);
}

TEST(help_covers_every_request_and_field)
{
    struct problem problem;
    struct buffer overview = {0};
    assert_true(help_write(NULL, &overview, &problem));
    for (size_t i = 0; i < REQUEST_TYPE_COUNT; i++) {
        const struct message_spec *spec = &request_table[i];
        struct buffer topic = {0};
        assert_contains(buffer_text(&overview), spec->help);
        assert_true(help_write(spec->name, &topic, &problem));
        for (size_t at = 0; at < spec->fields.count; at++)
            assert_contains(buffer_text(&topic), spec->fields.items[at].help);
        buffer_free(&topic);
    }
    assert_false(help_write("fly\x1b", &overview, &problem));
    assert_problem("fly", &problem, ERROR_NOT_FOUND, "\"fly?\"");
    buffer_free(&overview);
}

static void check_terms(const struct term *terms, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_non_null(terms[i].word);
        assert_non_null(terms[i].meaning);
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_string_not_equal(terms[i].word, terms[earlier].word);
    }
}

TEST(every_error_and_farewell_has_its_own_word)
{
    check_terms(error_terms, ERROR_CODE_COUNT);
    check_terms(bye_terms, BYE_REASON_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_unique_and_fields_are_explained),
        cmocka_unit_test(every_example_parses_as_text_and_as_json),
        cmocka_unit_test(help_covers_every_request_and_field),
        cmocka_unit_test(every_error_and_farewell_has_its_own_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
