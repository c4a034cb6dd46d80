sources += files(
  'attitude.c',
  'cable.c',
  'fusion.c',
  'handler-thread.c',
  'handler.c',
  'kennel.c',
  'line.c',
  'order.c',
  'pilot.c',
  'radio.c',
  'report.c',
  'tools.c',
)

subdir('android')
if not for_android
  subdir('linux')
endif
