stage = declare_dependency(
  link_with: static_library('stage', 'stage.c', dependencies: [game, cjson]),
  dependencies: [game, cjson],
)

run_scenarios = executable('run-scenarios', 'run_scenarios.c', dependencies: stage)
foreach name : ['lobby', 'solo']
  test(name, run_scenarios, args: files(name + '.txt'), suite: 'scenarios')
endforeach
