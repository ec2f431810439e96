foreach name : ['admission', 'alarm', 'lines', 'play', 'raced_boards']
  test(
    name,
    executable('test-' + name, 'test_' + name + '.c', dependencies: [net, cmocka]),
    suite: 'server',
  )
endforeach
