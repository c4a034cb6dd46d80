sources += files(
  'aim.c',
  'cadence.c',
  'caret.c',
  'changes.c',
  'chord.c',
  'contents.c',
  'controls.c',
  'geometry.c',
  'grounding.c',
  'hands-keys.c',
  'hands-pointer.c',
  'image.c',
  'installed-app.c',
  'lineage.c',
  'marks.c',
  'numbering.c',
  'outline.c',
  'particulars.c',
  'pointing.c',
  'prune.c',
  'screen.c',
  'search.c',
  'shot.c',
  'sight-report.c',
  'sight.c',
  'snap.c',
  'spot-guard.c',
  'stake.c',
  'target.c',
  'ticking.c',
  'tools-apps.c',
  'tools-batch.c',
  'tools-find.c',
  'tools-keys.c',
  'tools-look.c',
  'tools-pointer.c',
  'tools-steps.c',
  'tools-touch.c',
  'tools.c',
  'veil.c',
  'vocabulary-phrase.c',
  'vocabulary-words.c',
  'vocabulary.c',
  'wheel.c',
)
libraries += [dependency('libpng'), dependency('pixman-1')]

subdir('device')
subdir('files')
subdir('phone')
subdir('android')

if not for_android
  subdir('linux')
  subdir('diary')
  subdir('adb')
endif
