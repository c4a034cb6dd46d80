sources += files('endpoint.c', 'http.c')
libraries += dependency('libsoup-3.0', version: '>= 3.2')

subdir('embedded')
