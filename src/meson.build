# Each folder adds its own sources and libraries.
sources = []
libraries = []
# Companions (base/companion.h), each a {'name', 'sources', 'libraries'}.
modules = []
programs = []
precompiled = 'base/pch/precompiled.h'

subdir('base')
subdir('store')
subdir('tools')
subdir('model')
subdir('body')
subdir('vault')
subdir('voice')
subdir('dog')
subdir('mind')
subdir('wire')
subdir('link')
subdir('app')

if for_android
  foreach module : modules
    sources += module['sources']
    libraries += module['libraries']
  endforeach
  art = disabler()
else
  subdir('ball')
endif

core_library = static_library('hob', sources, c_pch: precompiled, dependencies: libraries)
core = declare_dependency(
  link_with: core_library,
  dependencies: libraries,
  include_directories: '.',
)
