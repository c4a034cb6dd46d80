sources += files('history.c', 'mind.c', 'outcome.c', 'prompt.c', 'turn.c')
