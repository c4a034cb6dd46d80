sources += files(
  'android-device.c',
  'android.c',
  'errand.c',
  'fixes.c',
  'grants.c',
  'health.c',
  'nudge.c',
  'remedy.c',
  'screen.c',
  'sound.c',
  'welcome.c',
  'well.c',
)
