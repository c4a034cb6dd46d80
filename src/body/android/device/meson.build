sources += files('android-device.c', 'calls.c', 'diary.c', 'grants.c', 'lens.c', 'senses.c', 'state.c')
