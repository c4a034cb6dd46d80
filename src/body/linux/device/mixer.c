/* The module "mixer": the default speakers' volume, through PulseAudio or PipeWire's stand-in. */
#include "base/wait.h"
#include "body/linux/device/computer.h"

#include <glib/gi18n.h>
#include <math.h>
#include <pulse/pulseaudio.h>

#define SPEAKERS "@DEFAULT_SINK@"

enum { PERCENT = 100, PATIENCE_MS = 10000, SLICE_US = 20000 };

typedef struct {
    pa_mainloop *loop;
    pa_context *context;
    Deadline deadline;
    GCancellable *cancel;
    pa_cvolume channels; /* None if there are no speakers. */
    gboolean muted;
} Mixer;

static void
mixer_clear(Mixer *mixer)
{
    pa_context_disconnect(mixer->context);
    pa_context_unref(mixer->context);
    pa_mainloop_free(mixer->loop);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mixer, mixer_clear)

/* FALSE if there is no use in waiting longer. */
static gboolean
turn(Mixer *mixer)
{
    return !deadline_passed(mixer->deadline) && !g_cancellable_is_cancelled(mixer->cancel) &&
           PA_CONTEXT_IS_GOOD(pa_context_get_state(mixer->context)) &&
           pa_mainloop_prepare(mixer->loop, SLICE_US) >= 0 && pa_mainloop_poll(mixer->loop) >= 0 &&
           pa_mainloop_dispatch(mixer->loop) >= 0;
}

static gboolean
reach(Mixer *mixer)
{
    pa_context_connect(mixer->context, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL);
    while (pa_context_get_state(mixer->context) != PA_CONTEXT_READY) {
        if (!turn(mixer))
            return FALSE;
    }
    return TRUE;
}

static gboolean
complete(Mixer *mixer, pa_operation *operation)
{
    if (!operation)
        return FALSE;
    while (pa_operation_get_state(operation) == PA_OPERATION_RUNNING && turn(mixer))
        continue;

    gboolean is_done = pa_operation_get_state(operation) == PA_OPERATION_DONE;
    pa_operation_unref(operation);
    return is_done;
}

static void
on_speakers(pa_context *context, const pa_sink_info *info, int last, void *data)
{
    Mixer *mixer = data;

    if (!last) {
        mixer->channels = info->volume;
        mixer->muted = info->mute != 0;
    }
}

static gboolean
look(Mixer *mixer)
{
    return complete(mixer,
                    pa_context_get_sink_info_by_name(mixer->context, SPEAKERS, on_speakers, mixer));
}

/* Scaling keeps the balance. */
static gboolean
change(Mixer *mixer, int level, int muted)
{
    pa_context *context = mixer->context;

    if (level >= 0) {
        pa_cvolume_scale(&mixer->channels,
                         (pa_volume_t)lround(1.0 * level * PA_VOLUME_NORM / PERCENT));
        if (!complete(mixer, pa_context_set_sink_volume_by_name(context, SPEAKERS, &mixer->channels,
                                                                NULL, NULL)))
            return FALSE;
    }
    return muted < 0 ||
           complete(mixer, pa_context_set_sink_mute_by_name(context, SPEAKERS, muted, NULL, NULL));
}

gboolean
mixer_set(int level, int muted, Volume *volume, GCancellable *cancel, GError **error)
{
    pa_mainloop *loop = pa_mainloop_new();
    g_auto(Mixer) mixer = { loop, pa_context_new(pa_mainloop_get_api(loop), "Hob"),
                            deadline_after_ms(PATIENCE_MS), cancel };
    gboolean is_reached = reach(&mixer) && look(&mixer);

    if (is_reached && mixer.channels.channels == 0)
        return computer_lacks(error, "%s", _("This computer has no speakers or headphones."));
    if (!is_reached || !change(&mixer, level, muted) || !look(&mixer))
        return computer_lacks(error, "%s",
                              _("The sound server does not answer. The volume needs PipeWire "
                                "or PulseAudio."));
    *volume =
        (Volume){ (int)lround(1.0 * pa_cvolume_max(&mixer.channels) * PERCENT / PA_VOLUME_NORM),
                  PERCENT, mixer.muted };
    return TRUE;
}
