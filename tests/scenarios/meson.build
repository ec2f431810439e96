stage = declare_dependency(
  link_with: static_library('stage', 'stage.c', dependencies: [game, cjson]),
  dependencies: [game, cjson],
)

run_scenarios = executable('run-scenarios', 'run_scenarios.c', dependencies: stage)
foreach name : ['advice', 'bots', 'lobby', 'races', 'resume', 'rooms', 'solo']
  test(name, run_scenarios, args: files(name + '.txt'), suite: 'scenarios')
endforeach

test(
  'simulation',
  executable('test-simulation', 'test_simulation.c', dependencies: [stage, cmocka]),
  suite: 'scenarios',
  timeout: 120,
)
