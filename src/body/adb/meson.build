sources += files(
  'adb-body.c',
  'adb.c',
  'apps.c',
  'capture.c',
  'dumpsys.c',
  'exercise.c',
  'keyboard.c',
  'observe.c',
  'phone.c',
  'roster.c',
  'server.c',
  'stream.c',
  'touch.c',
  'uiautomator.c',
)

subdir('device')
subdir('helper')
