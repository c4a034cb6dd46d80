sources += files(
  'awaited.c',
  'certificate.c',
  'connection.c',
  'dial.c',
  'listener.c',
  'porch.c',
  'token.c',
)
