package hob.app.voice;

import android.Manifest;
import android.content.Context;
import android.media.AudioManager;
import android.os.CancellationSignal;
import hob.app.Json;
import hob.app.Part;
import hob.app.Refusal;
import hob.app.device.Activities;
import hob.app.device.Permissions;
import java.util.HashMap;
import java.util.Map;
import org.json.JSONException;
import org.json.JSONObject;

/** The messages "audio.*". */
public final class Sound extends Part {
    private final Context context;
    private final AudioManager audio;
    private final Floor floor;
    private final Map<Long, Track> tracks = new HashMap<>();
    private Microphone microphone;
    private boolean lent;

    public Sound(Context context) {
        this.context = context;
        audio = context.getSystemService(AudioManager.class);
        floor = new Floor(audio);
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        switch (method) {
            case "audio.permit":
                permit(params.optBoolean("or_settings"));
                return null;
            case "audio.status":
                return Json.of(
                        "permitted", Permissions.has(context, Manifest.permission.RECORD_AUDIO),
                        "microphone_muted", audio.isMicrophoneMute(),
                        "speaker_muted", isMuted(),
                        "in_call", floor.isInCall());
            default:
                return super.serve(method, params, cancel);
        }
    }

    @Override
    public void hear(String kind, JSONObject data) throws JSONException {
        long id = data.optLong("id");

        switch (kind) {
            case "audio.begin":
                floor.forget();
                break;
            case "audio.focus":
                floor.want(data.getString("kind"));
                break;
            case "audio.record":
                record(id, data.getInt("frames"), data.getBoolean("cancels_echo"));
                break;
            case "audio.release":
                release();
                break;
            case "audio.open":
                tracks.put(id, new Track(id, data.getInt("rate")));
                break;
            default:
                steer(tracks.get(id), kind, data);
                return;
        }
        watchCalls();
    }

    @Override
    public void coreEnded() {
        for (Track track : tracks.values()) {
            track.close();
        }
        tracks.clear();
        release();
        floor.want("none");
        floor.forget();
    }

    /** While the phone's recogniser runs, it takes the focus, and perhaps the microphone. */
    void makeRoom(boolean recognises, boolean takesMicrophone) {
        floor.share(recognises);
        lent = takesMicrophone;
        if (microphone != null) {
            microphone.lend(lent);
        }
    }

    /** After two refusals Android shows no more dialogs. */
    private void permit(boolean orSettings) throws Refusal, InterruptedException {
        Permissions.Answer answer = Permissions.ask(context, Manifest.permission.RECORD_AUDIO);

        if (!orSettings) {
            Permissions.require(context, Manifest.permission.RECORD_AUDIO);
        } else if (answer == Permissions.Answer.NO_DIALOG) {
            Activities.offer(context, Activities.appInfo(context));
        }
    }

    private void watchCalls() {
        floor.watch(microphone != null || !tracks.isEmpty());
    }

    private boolean isMuted() {
        return audio.getStreamVolume(AudioManager.STREAM_MUSIC) == 0;
    }

    private void record(long id, int frames, boolean cancelsEcho) {
        if (microphone == null) {
            microphone = new Microphone(context, id);
            microphone.lend(lent);
        }
        microphone.use(frames, cancelsEcho);
    }

    private void release() {
        if (microphone != null) {
            microphone.close();
        }
        microphone = null;
    }

    private void steer(Track track, String kind, JSONObject data) throws JSONException {
        if (track == null) {
            return;
        }
        if (kind.equals("audio.close")) {
            tracks.remove(data.getLong("id")).close();
            watchCalls();
        } else if (kind.equals("audio.drain")) {
            track.drain();
        } else if (isMuted()) {
            track.end("muted");
        } else if (!floor.isHeld()) {
            track.end("ousted");
        } else {
            track.write(Json.bytes(data, "pcm"));
        }
    }
}
