sources += files('caps.c', 'cut.c', 'framing.c', 'pairing-link.c', 'pairing-parse.c', 'rate.c', 'request.c')
