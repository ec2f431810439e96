game_lib = static_library(
  'game',
  'game/absence.c',
  'game/alarm.c',
  'game/attempt.c',
  'game/greeting.c',
  'game/hub.c',
  'game/index.c',
  'game/lobby.c',
  'game/names.c',
  'game/play.c',
  'game/progress.c',
  'game/race.c',
  'game/room.c',
  'game/room_requests.c',
  'game/roster.c',
  'game/secret.c',
  'game/send.c',
  'game/session.c',
  'game/standings.c',
  dependencies: protocol,
)
game = declare_dependency(link_with: game_lib, dependencies: protocol)

net_lib = static_library(
  'net',
  'log.c',
  'net/admission.c',
  'net/connection.c',
  'net/line_dialect.c',
  'net/lines.c',
  'net/listener.c',
  'net/messages.c',
  'net/net.c',
  'net/tuning.c',
  dependencies: [game, libuv],
)
net = declare_dependency(link_with: net_lib, dependencies: [game, libuv])

if has_web
  subdir('web')
  assets = custom_target(
    'assets',
    input: web_files,
    output: 'assets.c',
    command: [find_program('../scripts/embed'), '@OUTPUT@', '@INPUT@'],
  )
  http_lib = static_library(
    'http',
    'http/request_head.c',
    'http/site.c',
    'http/web_dialect.c',
    'http/websocket.c',
    assets,
    dependencies: [net, http_parser, nettle, wslay],
  )
  web_port = declare_dependency(sources: files('web_port.c'), link_with: http_lib)
else
  web_port = declare_dependency(sources: files('web_port_absent.c'))
endif

slidepuzzled = executable(
  'slidepuzzled',
  'banner.c',
  'main.c',
  'options.c',
  dependencies: [net, web_port],
  install: true,
)
