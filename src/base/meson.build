sources += files(
  'address.c',
  'advice.c',
  'bounds.c',
  'bus.c',
  'cancellation.c',
  'channel.c',
  'clock.c',
  'environment.c',
  'error.c',
  'escape.c',
  'file-lock.c',
  'framework.c',
  'json-digits.c',
  'json-file.c',
  'json-members.c',
  'json.c',
  'lane.c',
  'lenient.c',
  'lines.c',
  'offspring.c',
  'paths.c',
  'reveal.c',
  'rouse.c',
  'scrubber-async.c',
  'scrubber.c',
  'socket/frame.c',
  'socket/gauge.c',
  'socket/tap.c',
  'socket/upgrade.c',
  'season.c',
  'session-bus.c',
  'sysfs.c',
  'text.c',
  'triad.c',
  'wait.c',
  'watch.c',
  'x509.c',
)
libraries += [dependency('gio-unix-2.0', version: '>= 2.74'), dependency('jansson', version: '>= 2.14')]

if for_android
  subdir('musl')
else
  sources += files('companion.c', 'language.c', 'x509-program.c')
endif

# Without it, Hob reads no codes.
zbar = dependency('zbar', version: '>= 0.23.1', required: for_android)
barcode_sources = files('barcode.c')
if zbar.found()
  modules += {'name': 'barcode', 'sources': barcode_sources, 'libraries': [zbar]}
endif
