executable('solver_bench', 'solver_bench.c', dependencies: common)
