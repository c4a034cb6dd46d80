/* libFuzzer's entry points. FUZZ_TARGET names the target, and FUZZ_SECONDS its CPU time. */
#include "targets.h"

#include <signal.h>
#include <stdint.h>
#include <time.h>

enum { STRING_ROOM = 600 };

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);

static const Target *target = targets;

/* libFuzzer's own limit counts time on the wall, which means little on a busy machine. */
static void
stop_after(time_t cpu_seconds)
{
    struct sigevent stop = { .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1 };
    timer_t timer;

    if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &stop, &timer) == 0)
        timer_settime(timer, 0, &(struct itimerspec){ .it_value = { cpu_seconds } }, NULL);
}

int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
    while (target->name && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
        target++;
    if (!target->name)
        g_error("FUZZ_TARGET names no target");
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    stop_after(g_ascii_strtoll(g_getenv("FUZZ_SECONDS") ?: "0", NULL, 10));
    return 0;
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    target_run(target, bytes, length);
    return 0;
}

static int
roll(unsigned *seed, gsize sides)
{
    return (int)((gsize)rand_r(seed) % sides);
}

static json_t *
mutate_string(const json_t *string)
{
    char text[STRING_ROOM + 1] = "";
    gsize length = MIN(json_string_length(string), STRING_ROOM);

    memcpy(text, json_string_value(string), length);
    text[LLVMFuzzerMutate((uint8_t *)text, length, STRING_ROOM)] = '\0';
    return json_text(text);
}

static json_t *
odd_value(unsigned *seed)
{
    static const char *const values[] = {
        "null", "true",  "false", "\"\"",       "[]",          "{}",
        "0",    "1",     "-1",    "2147483648", "-2147483649", "9223372036854775807",
        "0.5",  "1e300", "-1e19", "[null]",     "[{}]",        "-9223372036854775808",
    };

    return json_loads(values[roll(seed, G_N_ELEMENTS(values))], JSON_DECODE_ANY, NULL);
}

/* Steals the value, and gives it back with one change somewhere inside. */
static json_t *
mutate_value(json_t *value, unsigned *seed)
{
    g_autoptr(json_t) old = value;
    gsize count = json_array_size(old) + json_object_size(old);

    if (json_is_string(old) && roll(seed, 4))
        return mutate_string(old);
    if (count == 0 || !roll(seed, 12))
        return odd_value(seed);

    int place = roll(seed, count);
    void *member = json_object_iter(old);
    for (int i = 0; member && i < place; i++)
        member = json_object_iter_next(old, member);
    if (member)
        json_object_iter_set_new(old, member,
                                 mutate_value(json_incref(json_object_iter_value(member)), seed));
    else if (roll(seed, 4))
        json_array_set_new(old, place, mutate_value(json_incref(json_array_get(old, place)), seed));
    else
        json_array_append_new(old, json_deep_copy(json_array_get(old, place)));
    return g_steal_pointer(&old);
}

/* Changing bytes nearly always spoils JSON, and then only jansson is tested. So half of the time
 * this changes a value of one of the objects in the input, if it has any. */
size_t
LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed)
{
    gsize from = length > 0 && roll(&seed, 2) ? roll(&seed, length) : 0;
    uint8_t *start = roll(&seed, 2) ? memchr(bytes + from, '{', length - from) : NULL;
    gsize left = start ? (gsize)(bytes + length - start) : 0;
    json_error_t place;
    json_t *object = start ? json_loadb((char *)start, left, JSON_DISABLE_EOF_CHECK, &place) : NULL;
    g_autoptr(json_t) changed = object ? mutate_value(object, &seed) : NULL;
    gsize size = json_dumpb(changed, NULL, 0, JSON_COMPACT | JSON_ENCODE_ANY);

    if (!changed || length - place.position + size > room)
        return LLVMFuzzerMutate(bytes, length, room);
    memmove(start + size, start + place.position, left - place.position);
    json_dumpb(changed, (char *)start, size, JSON_COMPACT | JSON_ENCODE_ANY);
    return length - place.position + size;
}
