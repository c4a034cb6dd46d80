libraries += cc.find_library('m')
sources += files(
  'audio.c',
  'clips.c',
  'engines.c',
  'level.c',
  'microphone.c',
  'sound-file.c',
  'streams.c',
  'voice.c',
  'wav.c',
)

subdir('android')
subdir('cloud')
subdir('ear')
subdir('moods')
subdir('wake')
subdir('meeting')

if not for_android
  subdir('audio')
  subdir('local')
endif
