# No I/O and no clock, so that tests can drive it.
client_core_lib = static_library(
  'client-core',
  'canvas.c',
  'controls.c',
  'game.c',
  'keys.c',
  'model.c',
  'options.c',
  'view.c',
  'view_board.c',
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
