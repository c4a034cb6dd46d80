/* The settings whose text has a form of its own. Each returns the form that is stored. */
#pragma once

#include <glib.h>

char *setting_parse_body(const char *text, GError **error);
char *setting_parse_helper(const char *text, GError **error);
char *setting_parse_camera(const char *text, GError **error);
char *setting_parse_calendars(const char *text, GError **error);
char *setting_parse_contacts(const char *text, GError **error);
char *setting_parse_dog_port(const char *text, GError **error);
char *setting_parse_folders(const char *text, GError **error);
char *setting_parse_listen(const char *text, GError **error);
char *setting_parse_link_share(const char *text, GError **error);
char *setting_parse_link_services(const char *text, GError **error);
char *setting_parse_chat_models(const char *text, GError **error);
char *setting_parse_service_url(const char *text, GError **error);
char *setting_parse_relay(const char *text, GError **error);
char *setting_parse_relay_key(const char *text, GError **error);
char *setting_parse_hub_url(const char *text, GError **error);
char *setting_parse_fingerprint(const char *text, GError **error);
char *setting_parse_whisper_model(const char *text, GError **error);
char *setting_parse_piper_voice(const char *text, GError **error);

/* The paths of a comma list, in which "\," is a comma of a name. `list` may be NULL. */
GPtrArray *setting_split_paths(const char *list);
char *setting_join_paths(const GPtrArray *paths);

/* The secret setting that is sent to the address in this one. NULL if it holds no address. */
const char *setting_key_sent_to(const char *key);

/* For a comma list in its stored form, or NULL. */
gboolean setting_list_has(const char *list, const char *word);
