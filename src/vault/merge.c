/* Two credentials are one if they have the same user name and password, share a site, an app or a
 * label, and disagree in no field. So a password that is used on two sites stays two entries, and
 * a changed password is added beside the old one, since nobody knows which of them is newer. */
#include "vault/merge.h"

#include "base/json-members.h"
#include "base/text.h"
#include "vault/credential.h"
#include "vault/field.h"

static const char *const lists[] = { "apps", "sites" };

typedef struct {
    json_t *entries;
    json_t *by_identity; /* From each of identities() to an array of entries. */
    json_t *labels;      /* From a folded label to the last number that was tried after it. */
    MergeCounts counts;
} Merge;

/* Folded, and without the " (2)" that told it from another. */
static char *
label_stem(const json_t *entry)
{
    char *label = text_fold(json_get_string(entry, "label"));
    char *suffix = g_strrstr(label, " (");

    while (suffix && g_str_equal(suffix + 2 + strspn(suffix + 2, G_CSET_DIGITS), ")")) {
        *suffix = '\0';
        suffix = g_strrstr(label, " (");
    }
    return label;
}

static char *
identity(const json_t *entry, const char *where)
{
    g_autoptr(json_t) parts = json_pack("[s? s? s]", json_get_string(entry, "username"),
                                        json_get_string(entry, "password"), where);

    return json_to_text(parts);
}

static GStrv
identities(const json_t *entry)
{
    GPtrArray *all = g_ptr_array_new_null_terminated(2, NULL, TRUE);
    g_autofree char *stem = label_stem(entry);
    json_t *place;
    gsize i;

    for (gsize list = 0; list < G_N_ELEMENTS(lists); list++) {
        json_array_foreach(json_object_get(entry, lists[list]), i, place)
            g_ptr_array_add(all, identity(entry, json_string_value(place)));
    }
    g_ptr_array_add(all, identity(entry, stem));
    return (GStrv)g_ptr_array_free(all, FALSE);
}

static void
index_entry(Merge *merge, json_t *entry)
{
    g_auto(GStrv) keys = identities(entry);

    for (char **key = keys; *key; key++) {
        json_array_append(json_ensure_array(merge->by_identity, *key), entry);
    }
}

static gboolean
disagree(const json_t *one, const json_t *other)
{
    for (const Field *field = field_table; field->name; field++) {
        const char *ours = json_get_string(one, field->name);
        const char *theirs = json_get_string(other, field->name);

        if (ours && theirs && !g_str_equal(ours, theirs))
            return TRUE;
    }
    return FALSE;
}

static json_t *
find_same(const Merge *merge, const json_t *credential)
{
    g_auto(GStrv) keys = identities(credential);
    json_t *entry;
    gsize i;

    for (char **key = keys; *key; key++) {
        json_array_foreach(json_object_get(merge->by_identity, *key), i, entry) {
            if (!disagree(entry, credential))
                return entry;
        }
    }
    return NULL;
}

static void
extend(Merge *merge, json_t *entry, json_t *credential)
{
    g_autoptr(json_t) before = json_deep_copy(entry);
    json_t *place;
    gsize i;

    json_object_update_missing(entry, credential);
    for (gsize list = 0; list < G_N_ELEMENTS(lists); list++) {
        json_array_foreach(json_object_get(credential, lists[list]), i, place)
            credential_bind(entry, lists[list], json_string_value(place), NULL);
    }
    if (json_equal(entry, before)) {
        merge->counts.known++;
        return;
    }
    merge->counts.extended++;
    index_entry(merge, entry);
}

/* FALSE if the label was taken. */
static gboolean
claim_label(Merge *merge, const char *label)
{
    g_autofree char *folded = text_fold(label);

    if (json_object_get(merge->labels, folded))
        return FALSE;
    json_set_int(merge->labels, folded, 1);
    return TRUE;
}

static void
add(Merge *merge, const json_t *credential)
{
    const char *wanted = json_get_string(credential, "label");
    g_autofree char *folded = text_fold(wanted);
    g_autofree char *label = g_strdup(wanted);
    gint64 number = json_get_int(merge->labels, folded, 1);
    json_t *entry = json_deep_copy(credential);

    while (!claim_label(merge, label)) {
        g_free(label);
        label = g_strdup_printf("%s (%" G_GINT64_FORMAT ")", wanted, ++number);
    }
    json_set_int(merge->labels, folded, number);
    json_set_string(entry, "label", label);
    json_array_append_new(merge->entries, entry);
    index_entry(merge, entry);
    merge->counts.added++;
    merge->counts.renamed += !g_str_equal(label, wanted);
}

MergeCounts
merge_entries(json_t *entries, const json_t *incoming)
{
    g_autoptr(json_t) by_identity = json_object();
    g_autoptr(json_t) labels = json_object();
    Merge merge = { entries, by_identity, labels };
    json_t *each;
    gsize i;

    json_array_foreach(entries, i, each) {
        index_entry(&merge, each);
        claim_label(&merge, json_get_string(each, "label"));
    }
    json_array_foreach(incoming, i, each) {
        json_t *same = find_same(&merge, each);

        if (same)
            extend(&merge, same, each);
        else
            add(&merge, each);
    }
    return merge.counts;
}
