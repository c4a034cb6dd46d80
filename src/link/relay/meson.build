sources += files('berths.c', 'channel.c', 'keys.c', 'route.c', 'tunnel.c')

# libsodium has AES only on some processors.
modules += {'name': 'gcm', 'sources': files('gcm.c'), 'libraries': [dependency('libcrypto')]}
if not for_android
  modules += {
    'name': 'relay',
    'sources': files('server/door.c', 'server/guest.c', 'server/rooms.c', 'server/server.c'),
    'libraries': [cc.find_library('wslay', has_headers: 'wslay/wslay.h')],
  }
endif
