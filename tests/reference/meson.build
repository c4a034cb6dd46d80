# The linker sends each tool that is registered, offered or not, to reference.c.
executable(
  'hob-reference',
  'reference.c',
  dependencies: core,
  link_args: ['-Wl,--wrap=registry_add', '-Wl,--wrap=registry_withhold'],
  build_by_default: false,
)
