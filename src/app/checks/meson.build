sources += files(
  'ball.c',
  'brain.c',
  'cloud.c',
  'dog-sensor.c',
  'files.c',
  'findings.c',
  'hub.c',
  'joined.c',
  'link-extras.c',
  'link.c',
  'model.c',
  'notifications.c',
  'relay.c',
  'server.c',
  'store.c',
  'todos.c',
  'toolbox.c',
  'vault.c',
  'wake.c',
)

# The phone has its own list, in health/android.c.
if not for_android
  sources += files(
    'checks.c',
    'desk.c',
    'desktop.c',
    'device.c',
    'diary.c',
    'dog.c',
    'hooks.c',
    'phone.c',
    'voice.c',
  )
endif
