import('i18n').gettext('hob', preset: 'glib')
