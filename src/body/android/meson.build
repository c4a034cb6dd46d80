sources += files(
  'android-body.c',
  'apps.c',
  'capture.c',
  'handset.c',
  'observe.c',
  'own.c',
  'spare.c',
  'touch.c',
  'tree.c',
  'typing.c',
  'windows.c',
)

subdir('device')
