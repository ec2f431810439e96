# No I/O and no clock, so that tests can drive it.
client_core_lib = static_library(
  'client-core',
  'advice.c',
  'canvas.c',
  'contact.c',
  'controls.c',
  'controls_board.c',
  'feed.c',
  'game.c',
  'keys.c',
  'model.c',
  'options.c',
  'prompt.c',
  'room.c',
  'seat.c',
  'view.c',
  'view_board.c',
  'view_legend.c',
  'view_play.c',
  'view_rivals.c',
  'view_room.c',
  'view_text.c',
  dependencies: protocol,
)
client_core = declare_dependency(link_with: client_core_lib, dependencies: protocol)

slidepuzzle = executable(
  'slidepuzzle',
  'fullscreen.c',
  'link.c',
  'main.c',
  'plain.c',
  'streams.c',
  'terminal.c',
  dependencies: [client_core, libuv],
  install: true,
)
