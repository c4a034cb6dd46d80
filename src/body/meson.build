sources += files(
  'aim.c',
  'chord.c',
  'geometry.c',
  'image.c',
  'installed-app.c',
  'marks.c',
  'numbering.c',
  'outline.c',
  'prune.c',
  'screen.c',
  'shot.c',
  'sight.c',
  'spot-guard.c',
  'tools-apps.c',
  'tools-keys.c',
  'tools-look.c',
  'tools-pointer.c',
  'tools.c',
)
libraries += [dependency('libpng'), dependency('pixman-1')]

subdir('linux')
