# The program writes its own page, from its tables of commands and settings.
if not meson.can_run_host_binaries()
  subdir_done()
endif

product += custom_target(
  output: 'hob.1',
  command: [hob, '--manual'],
  env: {'HOB_LANG': 'en', 'ASAN_OPTIONS': 'detect_leaks=0'},
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
subdir('zh_CN')
