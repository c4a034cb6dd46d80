sources += files(
  'action.c',
  'advice.c',
  'apps.c',
  'atspi.c',
  'batch.c',
  'desktop.c',
  'ear.c',
  'follow.c',
  'front.c',
  'inventory.c',
  'hearsay.c',
  'keyboard.c',
  'layout.c',
  'linux.c',
  'menus.c',
  'mirror.c',
  'navigation.c',
  'observe.c',
  'overflow.c',
  'place.c',
  'pointer.c',
  'private-bus.c',
  'rest.c',
  'roles.c',
  'seat.c',
  'session.c',
  'shortcuts.c',
  'sheets.c',
  'survey.c',
  'tables.c',
  'topmost.c',
  'typing.c',
  'unchanged.c',
  'values.c',
  'walk-children.c',
  'walk-details.c',
  'walk-tidy.c',
  'walk.c',
  'winnow.c',
)
libraries += [
  dependency('libsystemd'),
  dependency('xkbcommon', version: '>= 1.0'),
  # For its constants alone: Hob speaks the protocol itself.
  dependency('atspi-2').partial_dependency(compile_args: true),
]

subdir('desk')
subdir('wayland')
subdir('device')
subdir('portal')
subdir('wlroots')
subdir('x11')
