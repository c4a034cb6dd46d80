courier_sources = files('courier.c', 'plumbing.c', 'span.c')
hook_sources = courier_sources + files('main.c')

sources += courier_sources + files('entries.c', 'install.c', 'jsonc.c', 'kinds.c', 'toml.c')
