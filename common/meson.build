common_lib = static_library(
  'common',
  'alarm.c',
  'arena.c',
  'ascii.c',
  'average.c',
  'board.c',
  'buffer.c',
  'deal.c',
  'heap.c',
  'index.c',
  'layout.c',
  'memory.c',
  'move.c',
  'path.c',
  'problem.c',
  'render.c',
  'rng.c',
  'shares.c',
  'short_text.c',
  'solver/beam.c',
  'solver/construct.c',
  'solver/exact.c',
  'solver/grid.c',
  'solver/patterns.c',
  'solver/patterns_build.c',
  'solver/remainder.c',
  'solver/scoring.c',
  'solver/solver.c',
  'teach/lesson.c',
  'teach/nook.c',
  'teach/site.c',
  'teach/teach.c',
  'varint.c',
  include_directories: root,
)
common = declare_dependency(link_with: common_lib, include_directories: root)

# This is the one part of common/ that does I/O. It is a library of its own, so that the game
# cannot call it.
common_os_lib = static_library('common-os', 'os/folders.c', dependencies: [common, libuv])
common_os = declare_dependency(link_with: common_os_lib, dependencies: [common, libuv])
