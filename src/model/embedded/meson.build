sources += files(
  'catalogue.c',
  'child.c',
  'disk.c',
  'download.c',
  'engine.c',
  'gpu.c',
  'huggingface.c',
  'install.c',
  'llama.c',
  'micromamba.c',
  'request.c',
)
