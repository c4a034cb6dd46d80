sources += files('absent.c', 'companion.c')
