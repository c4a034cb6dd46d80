sources += files('android-device.c', 'apps.c', 'calls.c', 'diary.c', 'grants.c')
sources += files('lens.c', 'senses.c', 'state.c')
