sources += files(
  'capped.c',
  'database-file.c',
  'database.c',
  'index.c',
  'keyring-android.c',
  'keyring.c',
  'keystore.c',
  'migrations.c',
  'rows.c',
  'seal.c',
  'search.c',
  'setting-forms.c',
  'setting-parse.c',
  'setting-phone.c',
  'setting-sources.c',
  'setting.c',
  'settings.c',
  'sql.c',
  'store.c',
  'terms.c',
  'tokens.c',
)
libraries += [
  cc.find_library('m', required: false),
  dependency('libsodium'),
  dependency('sqlite3', version: '>= 3.40'),
]

if not for_android
  sources += files('keyring-secret.c')
  libraries += dependency('libsecret-1')
endif
