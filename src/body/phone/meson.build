sources += files('field.c', 'keycodes.c', 'pixels.c', 'seen.c', 'strokes.c')

subdir('dump')
