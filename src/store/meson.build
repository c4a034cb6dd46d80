sources += files('keyring.c', 'keystore.c', 'setting.c', 'settings.c')
libraries += dependency('libsecret-1')
