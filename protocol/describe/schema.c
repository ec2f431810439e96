// The schema leaves responses open to fields that it does not name, since a later server may add
// some. It describes requests in their plain, lower-case spelling.
#include <cjson/cJSON.h>
#include <stdio.h>

#include "protocol/describe/describe.h"
#include "protocol/messages/table.h"

// Fixed parts read better as JSON. Single quotes stand for double ones.
static cJSON *literal(const char *text)
{
    struct buffer json = {0};
    for (; *text; text++)
        buffer_add_char(&json, (char)(*text == '\'' ? '"' : *text));
    cJSON *item = memory_check(cJSON_Parse(buffer_text(&json)));
    buffer_free(&json);
    return item;
}

static cJSON *integer_schema(const struct field *field)
{
    cJSON *schema = literal("{'type':'integer'}");
    cJSON_AddNumberToObject(schema, "minimum", (double)field->min);
    if (field->max)
        cJSON_AddNumberToObject(schema, "maximum", (double)field->max);
    return schema;
}

static cJSON *text_schema(const struct field *field)
{
    cJSON *schema =
        literal(field->form == TEXT_SEED ? "{'type':['string','integer']}" : "{'type':'string'}");
    if (field->max)
        cJSON_AddNumberToObject(schema, "maxLength", (double)field->max);
    if (field->choices) {
        cJSON *choices = cJSON_AddArrayToObject(schema, "enum");
        for (const char *const *choice = field->choices; *choice; choice++)
            cJSON_AddItemToArray(choices, cJSON_CreateString(*choice));
    }
    return schema;
}

static cJSON *fields_schema(const struct field_list *fields, bool is_request);

static cJSON *value_schema(const struct field *field, bool is_request)
{
    switch (field->kind) {
    case FIELD_INT:
    case FIELD_MAYBE_INT:
        return integer_schema(field);
    case FIELD_REAL:
        return literal("{'type':'number'}");
    case FIELD_BOOL:
    case FIELD_MAYBE_BOOL:
        return literal("{'type':'boolean'}");
    case FIELD_TEXT:
        return text_schema(field);
    case FIELD_TILES:
    case FIELD_NUMBERS:
        return literal(is_request ? "{'type':'array','items':{'type':['integer','array']}}"
                                  : "{'type':'array','items':{'type':'integer'}}");
    case FIELD_LIST:
        break;
    }
    cJSON *schema = literal("{'type':'array'}");
    cJSON_AddItemToObject(schema, "items", fields_schema(field->items, is_request));
    return schema;
}

static cJSON *field_schema(const struct field *field, bool is_request)
{
    cJSON *schema = value_schema(field, is_request);
    if (field->presence == FIELD_NULLABLE) {
        cJSON *either = literal("{'anyOf':[{'type':'null'}]}");
        cJSON_AddItemToArray(either->child, schema);
        schema = either;
    }
    cJSON_AddStringToObject(schema, "description", field->help);
    return schema;
}

static cJSON *fields_schema(const struct field_list *fields, bool is_request)
{
    cJSON *schema = literal("{'type':'object'}");
    cJSON *required = cJSON_AddArrayToObject(schema, "required");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = &fields->items[i];
        cJSON_AddItemToObject(properties, field->name, field_schema(field, is_request));
        if (field->presence != FIELD_OPTIONAL)
            cJSON_AddItemToArray(required, cJSON_CreateString(field->name));
    }
    if (is_request)
        cJSON_AddFalseToObject(schema, "additionalProperties");
    return schema;
}

static cJSON *message_schema(const struct message_spec *spec)
{
    cJSON *schema = fields_schema(&spec->fields, spec->reply != NULL);
    cJSON_AddStringToObject(schema, "description", spec->help);
    cJSON_AddItemToArray(cJSON_GetObjectItem(schema, "required"), cJSON_CreateString("type"));

    cJSON *properties = cJSON_GetObjectItem(schema, "properties");
    cJSON_AddStringToObject(cJSON_AddObjectToObject(properties, "type"), "const", spec->name);
    cJSON_AddItemToObject(properties, "id", literal("{'$ref':'#/$defs/id'}"));
    return schema;
}

static void define_messages(cJSON *definitions, const char *name, const struct message_spec *table,
                            size_t count)
{
    cJSON *choices = cJSON_AddArrayToObject(cJSON_AddObjectToObject(definitions, name), "oneOf");
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(choices, message_schema(&table[i]));
}

void describe_schema(void)
{
    cJSON *schema = literal("{'$schema':'https://json-schema.org/draft/2020-12/schema',"
                            "'title':'slidepuzzle, protocol 1',"
                            "'anyOf':[{'$ref':'#/$defs/request'},{'$ref':'#/$defs/response'}],"
                            "'$defs':{'id':{'type':['integer','string']}}}");
    cJSON *definitions = cJSON_GetObjectItem(schema, "$defs");
    define_messages(definitions, "request", request_table, REQUEST_TYPE_COUNT);
    define_messages(definitions, "response", response_table, RESPONSE_TYPE_COUNT);

    char *text = memory_check(cJSON_Print(schema));
    puts(text);
    cJSON_free(text);
    cJSON_Delete(schema);
}
