// Writes the two JavaScript files that the page takes from the message table.
#include <cjson/cJSON.h>
#include <ctype.h>
#include <stdio.h>

#include "protocol/describe/describe.h"
#include "protocol/messages/table.h"

#define NOTICE "// Made from the message table by scripts/generate. Do not edit.\n"

// The table types these fields as plain text. Listing their words lets tsc catch a misspelt one.
static const struct {
    const char *message;
    const char *field;
    const struct term *terms;
    size_t count;
} worded_fields[] = {
    {"error", "code", error_terms, ERROR_CODE_COUNT},
    {"bye", "reason", bye_terms, BYE_REASON_COUNT},
};

static void print_capitalised(const char *words)
{
    for (const char *at = words; *at; at++)
        if (*at != '_')
            putchar(at == words || at[-1] == '_' ? toupper((unsigned char)*at) : *at);
}

// Types are named in this way: StateMessage, MoveRequest, and RoomPlayersItem for a list's items.
static void print_name(const char *message, const char *field, const char *suffix)
{
    print_capitalised(message);
    if (field)
        print_capitalised(field);
    fputs(suffix, stdout);
}

static void print_text_type(const char *message, const struct field *field)
{
    for (size_t i = 0; i < COUNT_OF(worded_fields); i++) {
        if (strcmp(message, worded_fields[i].message) != 0 ||
            strcmp(field->name, worded_fields[i].field) != 0)
            continue;
        for (size_t word = 0; word < worded_fields[i].count; word++)
            printf("%s\"%s\"", word ? " | " : "", worded_fields[i].terms[word].word);
        return;
    }
    if (!field->choices)
        fputs("string", stdout);
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        printf("%s\"%s\"", i ? " | " : "", field->choices[i]);
}

static void print_type(const char *message, const struct field *field)
{
    switch (field->kind) {
    case FIELD_INT:
    case FIELD_MAYBE_INT:
    case FIELD_REAL:
        fputs("number", stdout);
        break;
    case FIELD_BOOL:
    case FIELD_MAYBE_BOOL:
        fputs("boolean", stdout);
        break;
    case FIELD_TEXT:
        print_text_type(message, field);
        break;
    case FIELD_TILES:
    case FIELD_NUMBERS:
        fputs("number[]", stdout);
        break;
    case FIELD_LIST:
        print_name(message, field->name, "Item[]");
        break;
    }
    if (field->presence == FIELD_NULLABLE)
        fputs(" | null", stdout);
}

static void print_properties(const char *message, const struct field_list *fields)
{
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = &fields->items[i];
        bool is_optional = field->presence == FIELD_OPTIONAL;
        fputs(" * @property {", stdout);
        print_type(message, field);
        printf("} %s%s%s %s\n", is_optional ? "[" : "", field->name, is_optional ? "]" : "",
               field->help);
    }
    puts(" */");
}

static void print_items(const char *message, const struct field_list *fields)
{
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = &fields->items[i];
        if (!field->items)
            continue;
        fputs("\n/**\n * @typedef {object} ", stdout);
        print_name(message, field->name, "Item\n");
        print_properties(message, field->items);
        print_items(message, field->items);
    }
}

static void print_message(const struct message_spec *spec, const char *suffix)
{
    printf("\n/**\n * %s\n * @typedef {object} ", spec->help);
    print_name(spec->name, NULL, suffix);
    printf("\n * @property {\"%s\"} type\n * @property {number | string} [id]\n", spec->name);
    print_properties(spec->name, &spec->fields);
    print_items(spec->name, &spec->fields);
}

// Prints a type for each row, and their union, which is named by the suffix alone.
static void print_table(const struct message_spec *table, size_t count, const char *suffix)
{
    for (size_t i = 0; i < count; i++)
        print_message(&table[i], suffix);
    fputs("\n/**\n * @typedef {", stdout);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "\n *   | " : "", stdout);
        print_name(table[i].name, NULL, suffix);
    }
    printf("} %s\n */\n", suffix);
}

void describe_page_types(void)
{
    fputs(NOTICE "// These types are for tsc alone. The file is not served to browsers.\n", stdout);
    print_table(request_table, REQUEST_TYPE_COUNT, "Request");
    print_table(response_table, RESPONSE_TYPE_COUNT, "Message");
    puts("\nexport {};");
}

void describe_page_reasons(void)
{
    puts(NOTICE "\n/** @type {Record<string, string>} What each `reason` in `solved` tells a "
                "player. */\nexport const UNRANKED_REASONS = {");
    for (size_t i = RANKED + 1; i < UNRANKED_COUNT; i++) {
        cJSON *sentence = memory_check(cJSON_CreateString(unranked_terms[i].meaning));
        char *quoted = memory_check(cJSON_PrintUnformatted(sentence));
        printf("  %s: %s,\n", unranked_terms[i].word, quoted);
        cJSON_free(quoted);
        cJSON_Delete(sentence);
    }
    puts("};");
}
