sources += files('android-device.c', 'apps.c', 'calls.c', 'diary.c', 'grants.c', 'senses.c', 'state.c')
