foreach name : ['admission', 'alarm', 'lines', 'play']
  test(
    name,
    executable('test-' + name, 'test_' + name + '.c', dependencies: [net, cmocka]),
    suite: 'server',
  )
endforeach
