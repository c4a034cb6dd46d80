sources += files(
  'app.c',
  'channel.c',
  'checks-desktop.c',
  'checks-model.c',
  'checks.c',
  'control.c',
  'home.c',
  'language.c',
  'remote.c',
  'status.c',
  'terminal.c',
)

program_sources = files(
  'commands/ask.c',
  'commands/call.c',
  'commands/command.c',
  'commands/config.c',
  'commands/doctor.c',
  'commands/run.c',
  'commands/setup.c',
  'main.c',
)
