sources += files('android-body.c')
