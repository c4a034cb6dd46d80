sources += files(
  'apps.c',
  'atspi.c',
  'batch.c',
  'capture.c',
  'desktop.c',
  'front.c',
  'keyboard.c',
  'keymap.c',
  'linux.c',
  'observe.c',
  'place.c',
  'pointer.c',
  'roles.c',
  'typing.c',
  'walk.c',
  'windows.c',
  'x11.c',
)
libraries += [
  dependency('libsystemd'),
  dependency('xcb'),
  dependency('xcb-xkb'),
  dependency('xcb-xtest'),
  dependency('xkbcommon', version: '>= 1.0'),
  dependency('xkbcommon-x11'),
  # For its constants alone: Hob speaks the protocol itself.
  dependency('atspi-2').partial_dependency(compile_args: true),
]
