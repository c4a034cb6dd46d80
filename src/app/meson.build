sources += files(
  'app.c',
  'autostart.c',
  'bodies.c',
  'control.c',
  'desk.c',
  'face/aside.c',
  'face/ball.c',
  'face/caption.c',
  'face/crew.c',
  'face/face.c',
  'face/overlay.c',
  'face/presence.c',
  'face/rein.c',
  'face/window.c',
  'face/leash.c',
  'enrolment.c',
  'home.c',
  'legs.c',
  'peer.c',
  'pleas.c',
  'presets.c',
  'remote.c',
  'renewal.c',
  'requests.c',
  'services.c',
  'status.c',
  'studio.c',
  'terminal.c',
)

subdir('android')
subdir('card')
subdir('checks')
subdir('health')
subdir('moving')
subdir('pocket')

if for_android
  program_sources = files('android/main.c', 'commands/android.c', 'commands/command.c', 'commands/run.c')
  subdir_done()
endif

sources += files('face/lens.c')

program_sources = files(
  'commands/agents.c',
  'commands/android.c',
  'commands/approvals.c',
  'commands/ask.c',
  'commands/autostart.c',
  'commands/call.c',
  'commands/command.c',
  'commands/card.c',
  'commands/config.c',
  'commands/doctor.c',
  'commands/export.c',
  'commands/files.c',
  'commands/gnome.c',
  'commands/history.c',
  'commands/import.c',
  'commands/inbox.c',
  'commands/launcher.c',
  'commands/joined-views.c',
  'commands/joined.c',
  'commands/link-setup.c',
  'commands/link.c',
  'commands/listen.c',
  'commands/log.c',
  'commands/meetings.c',
  'commands/notes.c',
  'commands/notifications.c',
  'commands/pages.c',
  'commands/relay.c',
  'commands/run.c',
  'commands/say.c',
  'commands/scenes.c',
  'commands/setup.c',
  'commands/todos.c',
  'commands/hook.c',
  'commands/hub.c',
  'commands/mcp.c',
  'commands/outline.c',
  'commands/token.c',
  'commands/toolbox.c',
  'commands/topics.c',
  'commands/transcribe.c',
  'commands/usage.c',
  'commands/vault-entry.c',
  'commands/vault.c',
  'commands/wake.c',
  'commands/wipe.c',
  'main.c',
  'usage/completion.c',
  'usage/manual.c',
)
program_sources += launcher_resources
