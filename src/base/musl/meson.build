# What a static program on musl needs inside an Android app's sandbox.
catalogue = custom_target(
  input: '../../../po/zh_CN.po',
  output: 'zh.mo',
  command: [find_program('msgfmt'), '--no-hash', '--output-file=@OUTPUT@', '@INPUT@'],
)
sources += files('calls.c', 'language.c', 'tls.c', 'x509.c')
# Without its header, through which a new translation would rebuild every file.
sources += import('gnome').compile_resources(
  'catalogue',
  'catalogue.gresource.xml',
  c_name: 'catalogue',
  dependencies: catalogue,
)[0]
libraries += declare_dependency(
  include_directories: 'include',
  link_args: [
    '-Wl,--wrap=accept,--wrap=gettext,--wrap=g_tls_backend_get_default',
    '-Wl,--undefined=__wrap_accept,--gc-sections',
    # Newer phones have pages of 16 KB. musl gives threads this stack, and otherwise only 128 KB.
    '-Wl,-z,max-page-size=16384,-z,stack-size=8388608,-z,now',
  ],
  dependencies: [cc.find_library('gioopenssl'), dependency('openssl')],
)
