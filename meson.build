project(
  'hob',
  'c',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized', 'b_pie=true'],
)

cc = meson.get_compiler('c')
for_android = get_option('android')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="hob"',
  '-DGETTEXT_PACKAGE="hob"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DHOB_VERSION="@0@"'.format(meson.project_version()),
  '-DHOB_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  cc.get_supported_arguments(
    '-fstack-protector-strong',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

if for_android
  add_project_arguments('-DHOB_ANDROID', language: 'c')
endif

subdir('data')
subdir('web')
subdir('src')

hob = executable('hob', program_sources, c_pch: 'src' / precompiled, dependencies: core, install: true)
product = [hob]

if for_android
  alias_target('product', product)
  subdir('tests/unit')
  subdir_done()
endif

foreach module : modules
  product += shared_module(
    'hob-' + module['name'],
    module['sources'],
    name_prefix: '',
    # Its copy of the core stays its own, and no function of the program replaces one of its own.
    link_args: ['-Wl,--exclude-libs,ALL', '-Wl,-Bsymbolic-functions'],
    dependencies: [core, module['libraries']],
    install: true,
    install_dir: 'lib/hob',
  )
endforeach

# It is loaded into another's program, so it takes nothing of Hob's, and no sanitizer.
if host_machine.cpu_family() == 'x86_64'
  product += shared_module(
    'hob-kernels',
    kernel_sources,
    name_prefix: '',
    c_args: ['-mavx2', '-mfma', '-mf16c'],
    override_options: ['b_sanitize=none', 'optimization=2'],
    install: true,
    install_dir: 'lib/hob',
  )
endif

# It runs on each of a coding agent's tool calls, so it takes only libc, and no sanitizer.
product += executable(
  'hob-hook',
  hook_sources,
  include_directories: 'src',
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: 'lib/hob',
)

foreach program : programs
  product += executable(
    'hob-' + program['name'],
    program['sources'],
    dependencies: [core, program['libraries']],
    install: true,
    install_dir: 'lib/hob',
  )
endforeach

subdir('po')
subdir('data/man')

# Ninja's default target would build the unit tests too.
alias_target('product', product + catalogues)

subdir('tests/unit')
subdir('tests/fuzz')
subdir('tests/unguarded')
subdir('tests/clocked')
subdir('tests/reference')
