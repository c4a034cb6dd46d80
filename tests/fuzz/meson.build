# `run` links the same targets with libFuzzer.
test(
  'fuzz/corpus',
  executable(
    'test-corpus',
    'agents.c',
    'devices.c',
    'link.c',
    'replies.c',
    'targets.c',
    'test-corpus.c',
    'texts.c',
    'times.c',
    meson.project_source_root() / 'src/link/relay/server/door.c',
    c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    dependencies: [core, diary_readers],
    build_by_default: false,
  ),
  protocol: 'tap',
  env: ['G_DEBUG=gc-friendly', 'G_SLICE=always-malloc', 'LC_ALL=C.UTF-8'],
  timeout: 120,
)
