protocol_lib = static_library(
  'protocol',
  'arena.c',
  'filler.c',
  'help.c',
  'json_check.c',
  'json_decode.c',
  'json_encode.c',
  'label.c',
  'line.c',
  'request.c',
  'request_table.c',
  'response.c',
  'response_table.c',
  'table.c',
  'text_decode.c',
  'text_encode.c',
  'text_moves.c',
  'text_records.c',
  'text_room.c',
  dependencies: [common, cjson, utf8proc],
)
protocol = declare_dependency(link_with: protocol_lib, dependencies: common)

describe_protocol = executable(
  'describe-protocol',
  'describe/main.c',
  'describe/manual.c',
  'describe/schema.c',
  dependencies: [protocol, cjson],
)
