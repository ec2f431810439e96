stage = declare_dependency(
  link_with: static_library('stage', 'stage.c', dependencies: [memory_store, cjson]),
  dependencies: [memory_store, cjson],
)

run_scenarios = executable('run-scenarios', 'run_scenarios.c', dependencies: stage)
foreach name : [
  'bots',
  'hints',
  'lobby',
  'races',
  'records',
  'restart',
  'resume',
  'rooms',
  'solo',
  'travel',
]
  test(name, run_scenarios, args: files(name + '.txt'), suite: 'scenarios')
endforeach

test(
  'simulation',
  executable('test-simulation', 'test_simulation.c', dependencies: [stage, cmocka]),
  suite: 'scenarios',
  timeout: 120,
)
