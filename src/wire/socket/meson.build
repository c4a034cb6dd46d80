sources += files(
  'awaited.c',
  'certificate.c',
  'connection.c',
  'dial.c',
  'listener.c',
  'porch.c',
  'tcp.c',
  'token.c',
)
