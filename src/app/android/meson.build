sources += files('checks.c', 'proxy.c', 'resolver.c', 'system.c')

if for_android
  sources += files('absent.c', 'companion.c')
endif
