courier_sources = files('courier.c', 'plumbing.c', 'span.c')
hook_sources = courier_sources + files('main.c')

sources += courier_sources
sources += files('codex-form.c', 'entries.c', 'install.c', 'jsonc.c', 'kinds.c', 'toml.c')
