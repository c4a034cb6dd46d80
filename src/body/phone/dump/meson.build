sources += files('blank.c', 'dump.c', 'keys.c', 'mend.c', 'roles.c', 'view.c')
libraries += dependency('expat')
