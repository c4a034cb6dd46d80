unit_tests += ['dump/dump', 'dump/dump-keys', 'dump/handset', 'dump/phone-output', 'dump/ticking']

# For bench/outline.
executable('time-outline', 'time-outline.c', dependencies: core, build_by_default: false)
