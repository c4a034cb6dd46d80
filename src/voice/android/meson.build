sources += files('driver.c', 'hearing.c', 'pcm.c', 'player.c', 'recorder.c', 'speaking.c')
