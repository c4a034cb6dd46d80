unit_tests += ['musl/sandbox']
