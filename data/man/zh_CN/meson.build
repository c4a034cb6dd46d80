product += custom_target(
  output: 'hob.1',
  command: [hob, '--manual'],
  depends: catalogues,
  env: {'HOB_LANG': 'zh', 'ASAN_OPTIONS': 'detect_leaks=0'},
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'zh_CN/man1',
)
