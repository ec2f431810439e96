common_lib = static_library(
  'common',
  'ascii.c',
  'board.c',
  'buffer.c',
  'deal.c',
  'layout.c',
  'memory.c',
  'move.c',
  'path.c',
  'problem.c',
  'render.c',
  'rng.c',
  include_directories: root,
)
common = declare_dependency(link_with: common_lib, include_directories: root)
