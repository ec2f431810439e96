memory_store = declare_dependency(
  link_with: static_library('memory-store', 'memory_store.c', dependencies: store),
  dependencies: store,
)
