#include "model/adapter.h"

#include "base/text.h"
#include "model/http.h"

enum { MAX_ID_LENGTH = 64 };

void
adapter_add_bearer(SoupMessageHeaders *headers, const char *key, const json_t *body)
{
    http_set_bearer(headers, key);
}

const char *
adapter_user_text(const Message *message, const Dialect *dialect)
{
    if (message->images && dialect->quirks & QUIRK_NO_IMAGES)
        return "[A picture was left out here: you cannot see images. Read the screen as text "
               "instead.]";
    if (message->images && dialect->quirks & QUIRK_BAD_IMAGE)
        return "[A picture was left out here: the server refused it. Read the screen as text "
               "instead.]";
    return message->text;
}

const json_t *
adapter_user_images(const Message *message, const Dialect *dialect)
{
    return dialect->quirks & (QUIRK_NO_IMAGES | QUIRK_BAD_IMAGE) ? NULL : message->images;
}

const char *
adapter_image_type(const json_t *image)
{
    return g_str_has_prefix(json_string_value(image), "/9j/") ? "image/jpeg" : "image/png";
}

json_t *
adapter_image_url(const json_t *image)
{
    return json_sprintf("data:%s;base64,%s", adapter_image_type(image), json_string_value(image));
}

guint
adapter_image_quirk(const char *refusal)
{
    if (!TEXT_MENTIONS(refusal, "image", "vision", "multimodal", "multi-modal"))
        return 0;
    /* One picture that is too large must not leave the model blind for good. */
    return TEXT_MENTIONS(refusal, "exceed", "too large", "could not process", "valid image")
               ? QUIRK_BAD_IMAGE
               : QUIRK_NO_IMAGES;
}

json_t *
adapter_short_id(const char *id)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);

    return json_sprintf("%.9s", digest);
}

json_t *
adapter_call_id(const char *id)
{
    gsize plain = strspn(id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");

    return id[plain] || plain > MAX_ID_LENGTH ? adapter_short_id(id) : json_string(id);
}

gint64
adapter_count(const json_t *usage, const char *field)
{
    double count = json_number_value(json_object_get(usage, field));

    return (gint64)CLAMP(count, 0, G_MAXINT32);
}

void
adapter_append(GString *text, const json_t *object, const char *field)
{
    const char *more = json_get_string(object, field);

    g_string_append(text, more ? more : "");
}

gboolean
adapter_is(const json_t *object, const char *type)
{
    return g_strcmp0(json_get_string(object, "type"), type) == 0;
}
