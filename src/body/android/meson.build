sources += files('android-body.c')

subdir('device')
