# What both programs ask of the operating system.
system_lib = static_library('system', 'folders.c', dependencies: [common, libuv])
system = declare_dependency(link_with: system_lib, dependencies: [common, libuv])
