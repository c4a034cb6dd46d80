art_libraries = [dependency('glib-2.0'), dependency('cairo'), cc.find_library('m')]
art = declare_dependency(
  link_with: static_library(
    'art',
    files(
      '../../base/season.c',
      'antics.c',
      'cast.c',
      'face.c',
      'idle.c',
      'ink.c',
      'looks.c',
      'moods.c',
      'outfits.c',
      'painter.c',
      'props.c',
      'puppet.c',
      'spring.c',
      'stamps.c',
    ),
    include_directories: '../..',
    dependencies: art_libraries,
  ),
  dependencies: art_libraries,
)

programs += {'name': 'portrait', 'sources': files('portrait/film.c', 'portrait/main.c'), 'libraries': [art]}

# android/render-ball builds its own. This one is held to the warnings and the linter.
executable('hob-reel', 'portrait/film.c', 'reel/main.c', include_directories: '../..', dependencies: art)
