unit_tests += ['sound/clips', 'sound/microphone', 'sound/streams', 'sound/timbre', 'sound/workshop']

if for_android
  subdir_done()
endif

# For the end-to-end tests, which have the sound server.
executable(
  'sound-probe',
  'probe.c',
  pulse_module['sources'],
  dependencies: [core, pulse_module['libraries']],
)
