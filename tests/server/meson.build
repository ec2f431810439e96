foreach name : ['admission', 'alarm', 'lines']
  test(
    name,
    executable('test-' + name, 'test_' + name + '.c', dependencies: [net, cmocka]),
    suite: 'server',
  )
endforeach
