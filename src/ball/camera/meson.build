# Without these, Hob is built with no camera.
camera_libraries = ball_libraries + [
  dependency('gstreamer-app-1.0', required: false, include_type: 'system'),
  dependency('gstreamer-video-1.0', required: false, include_type: 'system'),
  zbar,
]
has_camera = true
foreach library : camera_libraries
  has_camera = has_camera and library.found()
endforeach

if has_camera
  programs += {
    'name': 'camera',
    'sources': barcode_sources + files('../aside.c', '../line.c', '../pane.c', 'code.c', 'feed.c', 'main.c', 'viewfinder.c'),
    'libraries': [camera_libraries, dependency('wayland-client'), dependency('x11'), dependency('xext')],
  }
endif
