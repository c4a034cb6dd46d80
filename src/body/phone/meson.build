sources += files('keycodes.c')

subdir('dump')
