share = get_option('datadir')

install_data('hob.desktop', install_dir: share / 'applications')
install_data('hob.png', install_dir: share / 'icons/hicolor/256x256/apps')
install_data('app.hob.Hob.metainfo.xml', install_dir: share / 'metainfo')
install_subdir('relay', install_dir: share / 'hob')

# Debian's zsh looks in site-functions only under /usr/local.
is_debian = get_option('prefix') == '/usr' and import('fs').exists('/etc/debian_version')
install_data('completions/hob.bash', rename: 'hob', install_dir: share / 'bash-completion/completions')
install_data('completions/_hob', install_dir: share / 'zsh' / (is_debian ? 'vendor-completions' : 'site-functions'))
install_data('completions/hob.fish', install_dir: share / 'fish/vendor_completions.d')

foreach unit : ['hob.service', 'hob-hub.service']
  configure_file(
    input: 'systemd' / unit + '.in',
    output: unit,
    configuration: {'bindir': get_option('prefix') / get_option('bindir')},
    # In a home, systemd looks only under share.
    install_dir: (get_option('prefix').startswith('/usr') ? 'lib' : share) / 'systemd/user',
  )
endforeach

# For “hob launcher”, and the icon of the card's window.
launcher_resources = import('gnome').compile_resources(
  'launcher',
  'launcher.gresource.xml',
  c_name: 'launcher',
)
