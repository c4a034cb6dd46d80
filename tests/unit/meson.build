# Every test-NAME.c is a program of its own.
unit_tests = [
  'aim',
  'chat',
  'chord',
  'dispatcher',
  'embedded-catalogue',
  'embedded-download',
  'embedded-engine',
  'embedded-install',
  'event-stream',
  'history',
  'image',
  'installed-app',
  'outcome',
  'outline',
  'refusal',
  'schema',
  'store',
]

foreach name : unit_tests
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: core, build_by_default: false),
    protocol: 'tap',
    env: ['G_DEBUG=gc-friendly', 'G_SLICE=always-malloc', 'LC_ALL=C.UTF-8'],
    timeout: 120,
  )
endforeach
