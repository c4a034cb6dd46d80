sources += files('avahi.c', 'discovery.c', 'nsd.c')
