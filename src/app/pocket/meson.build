sources += files('checks.c', 'consent.c', 'docket.c', 'placard.c', 'pulse.c', 'service.c', 'suitor.c')
