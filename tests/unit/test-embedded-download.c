#include "embedded/rig.h"
#include "model/embedded/huggingface.h"

#define ADVICE "Set HF_ENDPOINT, set llm_model, or run `hob setup`."

static gboolean
fetch(Rig *rig)
{
    g_autofree char *path = rig_path("model.gguf");

    g_clear_error(&rig->error);
    return huggingface_fetch("o/r", "model.gguf", path, ADVICE, rig->bus, rig->cancel, &rig->error);
}

static char *
read_in_home(const char *name)
{
    g_autofree char *path = rig_path(name);

    return rig_read(path);
}

static gsize
size_in_home(const char *name)
{
    g_autofree char *text = read_in_home(name);

    return strlen(text);
}

static void
assert_fetches(Rig *rig)
{
    fetch(rig);
    g_assert_no_error(rig->error);

    g_autofree char *text = read_in_home("model.gguf");
    g_assert_cmpmem(text, strlen(text), g_bytes_get_data(rig->hub.file, NULL),
                    g_bytes_get_size(rig->hub.file));
    g_assert_cmpuint(size_in_home("model.gguf.part"), ==, 0);
}

typedef struct {
    const char *path;
    HubManner manner;
    const char *part; /* Left by an earlier run. */
    int last_offset;
} ArrivalCase;

static const ArrivalCase arrivals[] = {
    { "/arrives/sum-on-redirect", { SUM_ON_REDIRECT } },
    { "/arrives/sum-in-listing", { SUM_IN_LISTING } },
    { "/arrives/sum-in-etag", { SUM_IN_ETAG } },
    { "/arrives/without-head", { .refuses_head = TRUE } },
    { "/arrives/resumed", {}, "GGUF", 4 },
    { "/arrives/range-ignored", { .ignores_range = TRUE }, "GGUF", 0 },
    { "/arrives/after-two-drops", { .drops = 2 }, NULL, 750003 },
    { "/arrives/after-a-drop-without-ranges", { .drops = 1, .ignores_range = TRUE } },
};

static void
test_arrival(Rig *rig, gconstpointer data)
{
    const ArrivalCase *c = data;

    rig->hub.manner = c->manner;
    if (c->part)
        rig_write("model.gguf.part", c->part);
    assert_fetches(rig);
    g_assert_cmpint(rig->hub.last_offset, ==, c->last_offset);
    g_assert_true(g_str_has_prefix(rig->events->str, "notice: "));
    assert_has(rig->events->str, "model.gguf (1.0");
}

typedef struct {
    const char *path;
    HubManner manner;
    const char *complaint;
    int bodies;
} FailureCase;

static const FailureCase failures[] = {
    { "/fails/401", { .status = 401 }, "set HF_TOKEN" },
    { "/fails/403", { .status = 403 }, "refuses access to o/r" },
    { "/fails/404", { .status = 404 }, "has no file model.gguf in o/r" },
    { "/fails/503", { .status = 503 }, "Try again later" },
    { "/fails/endless-redirects", { .loops = TRUE }, "redirects without end" },
    { "/fails/no-checksum", { SUM_NOWHERE }, "no SHA-256 checksum" },
    { "/fails/no-room", { .claimed_bytes = G_MAXINT64 }, "is free" },
    { "/fails/corrupt", { .corrupts = TRUE }, "discarded", 1 },
};

static void
test_failure(Rig *rig, gconstpointer data)
{
    const FailureCase *c = data;

    rig->hub.manner = c->manner;
    g_assert_false(fetch(rig));
    assert_has(rig->error->message, c->complaint);
    assert_has(rig->error->message, "HF_ENDPOINT");
    g_assert_cmpint(rig->hub.bodies, ==, c->bodies);
    g_assert_cmpuint(size_in_home("model.gguf") + size_in_home("model.gguf.part"), ==, 0);
}

static void
test_no_network(Rig *rig, gconstpointer data)
{
    fake_hub_stop(&rig->hub);
    g_assert_false(fetch(rig));
    g_assert_error(rig->error, HOB_ERROR, HOB_ERROR_NETWORK);
    assert_has(rig->error->message, "hob setup");
}

static void
test_bad_endpoint(Rig *rig, gconstpointer data)
{
    g_setenv("HF_ENDPOINT", "mirror.invalid", TRUE);
    g_assert_false(fetch(rig));
    assert_has(rig->error->message, "not an http or https address");
}

static void
test_gives_up(Rig *rig, gconstpointer data)
{
    rig->hub.manner = (HubManner){ .drops = G_MAXUINT, .ignores_range = TRUE };
    g_assert_false(fetch(rig));
    g_assert_error(rig->error, HOB_ERROR, HOB_ERROR_NETWORK);
    g_assert_cmpint(rig->hub.bodies, ==, 5);
    g_assert_cmpuint(size_in_home("model.gguf.part"), >, 0);
}

static void
test_token(Rig *rig, gconstpointer data)
{
    assert_fetches(rig);
    g_assert_cmpint(rig->hub.tokens_at_hub, ==, 2);
    g_assert_cmpint(rig->hub.tokens_in_storage, ==, 0);
}

static void
test_progress(Rig *rig, gconstpointer data)
{
    g_test_timer_start();
    assert_fetches(rig);
    assert_has(rig->events->str, "progress: Downloading model.gguf");
    g_assert_cmpfloat(rig->progress_count, <=, 1 + 10 * g_test_timer_elapsed());
}

static void
test_cancel(Rig *rig, gconstpointer data)
{
    rig->hub.manner.stalls = TRUE;
    rig->cancel_on = "Downloading model.gguf";
    g_test_timer_start();
    g_assert_false(fetch(rig));
    g_assert_error(rig->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpfloat(g_test_timer_elapsed(), <, 10);

    gsize kept = size_in_home("model.gguf.part");
    g_assert_cmpuint(kept, >, 0);
    g_cancellable_reset(rig->cancel);
    rig->hub.manner.stalls = FALSE;
    assert_fetches(rig);
    g_assert_cmpuint(rig->hub.last_offset, ==, kept);
}

static void
finish_for_the_other(const char *kind, json_t *data, gpointer lock)
{
    rig_write("model.gguf", "theirs");
    g_clear_pointer((FileLock **)lock, file_lock_release);
}

static void
test_waits_for_another(Rig *rig, gconstpointer data)
{
    FileLock *theirs = disk_lock(g_get_home_dir(), rig->bus, NULL, NULL);

    bus_listen(rig->bus, finish_for_the_other, (gpointer)&theirs);
    g_assert_true(fetch(rig));
    g_assert_cmpstr(rig->events->str, ==, "progress: Waiting for another Hob's download\n");
    g_assert_cmpint(rig->hub.bodies, ==, 0);
}

static void
test_cancel_while_waiting(Rig *rig, gconstpointer data)
{
    g_autoptr(FileLock) theirs = disk_lock(g_get_home_dir(), rig->bus, NULL, NULL);

    g_assert_nonnull(theirs);
    rig->cancel_on = "Waiting for another Hob's download";
    g_assert_false(fetch(rig));
    g_assert_error(rig->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main(int argc, char **argv)
{
    rig_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(arrivals); i++)
        rig_add(arrivals[i].path, &arrivals[i], test_arrival);
    for (gsize i = 0; i < G_N_ELEMENTS(failures); i++)
        rig_add(failures[i].path, &failures[i], test_failure);
    rig_add("/fails/no-network", NULL, test_no_network);
    rig_add("/fails/bad-endpoint", NULL, test_bad_endpoint);
    rig_add("/fails/never-gets-further", NULL, test_gives_up);
    rig_add("/token/stays-with-the-hub", NULL, test_token);
    rig_add("/progress/is-rationed", NULL, test_progress);
    rig_add("/cancel/keeps-the-part", NULL, test_cancel);
    rig_add("/lock/waits-for-another", NULL, test_waits_for_another);
    rig_add("/lock/can-be-cancelled", NULL, test_cancel_while_waiting);
    return g_test_run();
}
