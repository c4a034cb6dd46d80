package hob.app.link;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.app.AlertDialog;
import android.app.KeyguardManager;
import android.app.Notification;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.content.Intent;
import android.net.Uri;
import android.os.Looper;
import android.os.PowerManager;
import hob.app.AppTest;
import hob.app.Command;
import hob.app.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.json.JSONException;
import org.json.JSONObject;
import org.junit.After;
import org.junit.Before;
import org.robolectric.Robolectric;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowAlertDialog;
import org.robolectric.shadows.ShadowToast;

/** A phone in a person's hands, and their computer, which is a second real Hob. */
@Config(shadows = {Sensor.class, Neighbours.class})
public abstract class Pocket extends AppTest {
    final Map<String, String> desk = new HashMap<>();

    private final List<Command> atDesk = new ArrayList<>();
    private final List<ActivityController<? extends Activity>> stages = new ArrayList<>();

    public static String freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return String.valueOf(socket.getLocalPort());
        }
    }

    @Before
    public final void pickUp() throws IOException {
        Sensor.ASKED.clear();
        Neighbours.ANNOUNCED.clear();
        Neighbours.SEARCHING.clear();
        setLock(true);
        set("HOB_KEYSTORE", "file");
        desk.putAll(Map.of("HOB_HOME", Files.createTempDirectory("desk").toString(),
                "HOB_KEYSTORE", "file", "HOB_BODY", "none", "HOB_PORT", "off",
                "HOB_START_CHECK", "off", "HOB_LINK_ANNOUNCE", "off",
                "HOB_LLM_BASE_URL", model.url(), "HOB_LLM_MODEL", "scripted",
                "ASAN_OPTIONS", "intercept_tls_get_addr=0"));
    }

    @After
    public final void putDown() {
        atDesk.forEach(command -> command.process.destroyForcibly());
        stages.forEach(stage -> stage.pause().stop().destroy());
    }

    void setLock(boolean isSet) {
        shadowOf(context.getSystemService(KeyguardManager.class)).setIsDeviceSecure(isSet);
    }

    void setAsleep(boolean isAsleep) {
        shadowOf(context.getSystemService(KeyguardManager.class)).setKeyguardLocked(isAsleep);
        shadowOf(context.getSystemService(PowerManager.class)).setIsInteractive(!isAsleep);
        context.sendBroadcast(
                new Intent(isAsleep ? Intent.ACTION_SCREEN_OFF : Intent.ACTION_USER_PRESENT));
        shadowOf(Looper.getMainLooper()).idle();
    }

    Command onComputer(String input, String... arguments) {
        atDesk.add(new Command(desk, input, arguments));
        return atDesk.get(atDesk.size() - 1);
    }

    Command startComputer(String... arguments) {
        Command living = onComputer("", arguments);

        await("the computer", () -> living.printed().startsWith("ready"));
        return living;
    }

    Command startLink() throws IOException {
        desk.putAll(Map.of("HOB_LINK", "on", "HOB_LINK_SHARE", "all"));
        desk.putIfAbsent("HOB_LINK_PORT", freePort());
        return startComputer("run", "--no-ball");
    }

    String pairingLink() {
        return onComputer("", "link", "pair", "--host", "127.0.0.1").output().trim();
    }

    /** Returns the computer's Hob. */
    Command startJoined() throws IOException {
        Command computer = startLink();

        start();
        hob("link", "join", "--yes", pairingLink());
        return computer;
    }

    JSONObject status() throws JSONException {
        return new JSONObject(hob("link", "status", "--json"));
    }

    /** Claude Code's hook, which prints what the agent is told. */
    Command agentAsks(String tool, JSONObject input) {
        return onComputer(Json.of("hook_event_name", "PermissionRequest", "session_id", "s1",
                "cwd", "/home/me/shop", "tool_name", tool, "tool_input", input).toString(),
                "hook", "claude");
    }

    Command agentRuns(String command) {
        return agentAsks("Bash", Json.of("command", command));
    }

    /** As {@link #await}, while activities start and stop as Android would have them. */
    <T> T until(String what, Callable<T> condition) {
        return await(what, () -> {
            for (Intent intent; (intent = shadowOf(context).getNextStartedActivity()) != null;) {
                if (intent.getComponent().getClassName().equals(Stage.class.getName())) {
                    stages.add(Robolectric.buildActivity(Stage.class, intent).setup());
                }
            }
            for (var stage : List.copyOf(stages)) {
                if (stage.get().isFinishing()) {
                    stages.remove(stage.pause().stop().destroy());
                }
            }
            return condition.call();
        });
    }

    /** What the command prints in the end. */
    String outcome(Command command) {
        until("a command to end", () -> !command.process.isAlive());
        return command.printed();
    }

    void awaitEmptyStage() {
        until("the activity to go", stages::isEmpty);
    }

    void pressHome() {
        stages.remove(0).pause().stop().destroy();
    }

    /** As a browser or the camera app does. */
    void open(String link) {
        Intent intent = new Intent(Intent.ACTION_VIEW, Uri.parse(link))
                .addCategory(Intent.CATEGORY_BROWSABLE);

        assertEquals(Doorstep.class.getName(),
                context.getPackageManager().resolveActivity(intent, 0).activityInfo.name);
        stages.add(Robolectric.buildActivity(Doorstep.class, intent).setup());
    }

    AlertDialog dialog() {
        return until("a dialog", () -> {
            AlertDialog dialog = ShadowAlertDialog.getLatestAlertDialog();

            return dialog != null && dialog.isShowing() ? dialog : null;
        });
    }

    Sensor lockPrompt() {
        until("the lock's prompt", () -> !Sensor.ASKED.isEmpty());
        return Sensor.ASKED.remove(0);
    }

    void awaitToast(String words) {
        until(words, () -> String.valueOf(ShadowToast.getTextOfLatestToast()).contains(words));
    }

    /** The one whose title has those words, or null. */
    public static Notification posted(String words) {
        return shadowOf(RuntimeEnvironment.getApplication()
                .getSystemService(NotificationManager.class)).getAllNotifications()
                .stream().filter(one -> String.valueOf(
                        one.extras.getCharSequence(Notification.EXTRA_TITLE)).contains(words))
                .findFirst().orElse(null);
    }

    Notification notification(String words) {
        return until("a notification with " + words, () -> posted(words));
    }

    /** Every text in it. */
    static String wordsOf(Notification notification) {
        return notification.extras.keySet().stream().map(notification.extras::get)
                .map(String::valueOf).reduce("" + notification.tickerText, String::concat);
    }

    static List<String> labelsOf(Notification notification) {
        return notification.actions == null ? List.of()
                : Arrays.stream(notification.actions).map(one -> one.title.toString()).toList();
    }

    public static void press(Notification notification, String label)
            throws PendingIntent.CanceledException {
        PendingIntent intent =
                notification.actions[labelsOf(notification).indexOf(label)].actionIntent;

        assertTrue(shadowOf(intent).isImmutable());
        intent.send();
    }
}
