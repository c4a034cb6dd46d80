# With these definitions in hand, the linker leaves the library's own clock out.
executable(
  'hob-clocked',
  program_sources + files('clock.c'),
  dependencies: core,
  build_by_default: false,
)

# Hob looks for its companions beside itself.
foreach companion : ['hob-diary', 'hob-failsafe', 'hob-pulse.so', 'hob-serial.so']
  run_command('ln', '-sf', '../..' / companion, meson.current_build_dir(), check: true)
endforeach
