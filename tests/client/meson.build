foreach name : ['keys', 'model', 'options']
  program = executable(
    'test-client-' + name,
    'test_' + name + '.c',
    dependencies: [client_core, cmocka],
  )
  test('client-' + name, program)
endforeach

test(
  'client-drops',
  executable('test-client-drops', 'test_drops.c', dependencies: [client_core, game, cmocka]),
)
