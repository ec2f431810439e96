node = find_program('node', required: get_option('tests'), native: true)
if node.found()
  vectors = executable('move-vectors', 'move_vectors.c', dependencies: common)
  foreach name : ['address', 'board', 'folders', 'game', 'guard', 'playback', 'session', 'traces', 'words']
    test(
      'web-' + name,
      node,
      args: ['--test', files('test_' + name + '.js')],
      env: {'MOVE_VECTORS': vectors.full_path()},
      depends: vectors,
    )
  endforeach
endif
