# Every test-NAME.c is a program of its own.
unit_tests = [
  'adapters',
  'address',
  'aim',
  'changes',
  'chat',
  'chord',
  'controls',
  'credential',
  'database',
  'database-faults',
  'dispatcher',
  'embedded-catalogue',
  'embedded-download',
  'embedded-engine',
  'embedded-install',
  'event-stream',
  'finding',
  'gate',
  'history',
  'image',
  'import',
  'installed-app',
  'outcome',
  'outline',
  'refusal',
  'schema',
  'scrub',
  'scrubber',
  'site',
  'spending',
  'store',
  'target',
  'totp',
  'vault',
  'vocabulary',
]

subdir('notebook')
subdir('todos')
subdir('pages')
subdir('review')
subdir('notifications')
subdir('scenes')
subdir('socket')
subdir('server')
subdir('uplink')
subdir('hub')
subdir('guest')
subdir('toolbox')
subdir('dump')
subdir('sound')
subdir('talk')
subdir('cloud')
subdir('meeting')
subdir('wake')
subdir('dog')
subdir('health')
subdir('art')
subdir('face')
subdir('host')
subdir('client')
subdir('relay')
subdir('chat')
subdir('agents')
subdir('hook')
subdir('feeds')
subdir('files')
subdir('device')

# These test what the core for Android leaves out.
left_out = []
arguments = {}
if for_android
  left_out = [
    'dog/dog-parts',
    'dump/phone-output',
    'embedded-catalogue',
    'embedded-download',
    'embedded-engine',
    'embedded-install',
    'sound/timbre',
    'sound/workshop',
  ]
  arguments = {
    # qemu ignores a limit on memory.
    'files/document': ['-s', '/converter/memory'],
    # qemu 7.2 aborts when a forked child starts a thread.
    'database-faults': [
      ['-s', '/killed', '-s', '/file/moved-without-log'],
      ['-s', '/key/missing-with-log', '-s', '/key/wrong-with-log'],
    ],
  }
  subdir('musl')
else
  subdir('adb')
  subdir('helper')
  subdir('linux')
  subdir('diary')
endif

# A folder's tests are named FOLDER/NAME, for FOLDER/test-NAME.c.
fs = import('fs')
foreach path : unit_tests
  if path in left_out
    continue
  endif
  name = fs.name(path)
  test(
    path,
    executable(
      'test-' + name,
      fs.parent(path) / 'test-' + name + '.c',
      include_directories: '.',
      c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
      dependencies: core,
      override_options: for_android ? ['optimization=0'] : [],
      build_by_default: false,
    ),
    args: arguments.get(path, []),
    protocol: 'tap',
    env: ['G_DEBUG=gc-friendly', 'G_SLICE=always-malloc', 'LC_ALL=C.UTF-8'],
    timeout: 120,
  )
endforeach
