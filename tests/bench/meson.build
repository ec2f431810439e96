executable('solver_bench', 'solver_bench.c', dependencies: common)

if has_store
  executable('store-bench', 'store_bench.c', dependencies: store)
endif
