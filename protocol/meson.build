protocol_lib = static_library(
  'protocol',
  'json/json_check.c',
  'json/json_decode.c',
  'json/json_encode.c',
  'line.c',
  'messages/label.c',
  'messages/message_builder.c',
  'messages/request.c',
  'messages/request_table.c',
  'messages/response.c',
  'messages/response_table.c',
  'messages/table.c',
  'text/help.c',
  'text/report.c',
  'text/text_decode.c',
  'text/text_encode.c',
  'text/text_moves.c',
  'text/text_public_rooms.c',
  'text/text_races.c',
  'text/text_records.c',
  'text/text_room.c',
  dependencies: [common, cjson, utf8proc],
)
protocol = declare_dependency(link_with: protocol_lib, dependencies: common)

describe_protocol = executable(
  'describe-protocol',
  'describe/main.c',
  'describe/manual.c',
  'describe/page.c',
  'describe/schema.c',
  dependencies: [protocol, cjson],
)
