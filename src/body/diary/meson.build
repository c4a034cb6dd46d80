sources += files('clerks.c', 'diary.c', 'source.c')

# The part of the clerk that only reads text, which the unit tests link too.
diary_readers = declare_dependency(
  sources: files(
    'clerk/cards.c',
    'clerk/event.c',
    'clerk/events.c',
    'clerk/invitation.c',
    'clerk/repeat.c',
    'clerk/report.c',
    'clerk/series.c',
    'clerk/sheet.c',
    'clerk/zones.c',
  ),
  dependencies: [dependency('libical'), dependency('icu-i18n'), dependency('icu-uc')],
)

programs += {
  'name': 'diary',
  'sources': files(
    'clerk/addition.c',
    'clerk/evolution.c',
    'clerk/disk.c',
    'clerk/main.c',
    'clerk/subscription.c',
  ),
  'libraries': [diary_readers],
}
