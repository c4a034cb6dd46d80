sources += files('dispatcher.c', 'groups.c', 'registry.c', 'schema.c', 'tool.c')
