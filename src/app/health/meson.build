sources += files(
  'android-device.c',
  'android.c',
  'fixes.c',
  'grants.c',
  'health.c',
  'nudge.c',
  'remedy.c',
  'screen.c',
  'sound.c',
  'subcommand.c',
  'welcome.c',
  'well.c',
)
