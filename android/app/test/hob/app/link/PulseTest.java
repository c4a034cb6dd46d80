package hob.app.link;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.AlarmManager;
import android.app.NotificationManager;
import android.net.ConnectivityManager;
import android.net.Uri;
import android.net.nsd.NsdServiceInfo;
import android.os.Looper;
import android.os.PowerManager;
import android.os.SystemClock;
import hob.app.Command;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.time.Duration;
import java.util.List;
import org.junit.Test;
import org.robolectric.shadows.ShadowAlarmManager;
import org.robolectric.shadows.ShadowAlarmManager.ScheduledAlarm;
import org.robolectric.shadows.ShadowNetwork;
import org.robolectric.shadows.ShadowPowerManager;

public class PulseTest extends Pocket {
    private static final Duration BEAT = Duration.ofMinutes(4);

    private ScheduledAlarm beat() {
        return shadowOf(context.getSystemService(AlarmManager.class)).getScheduledAlarms().stream()
                .filter(alarm -> alarm.operation != null && shadowOf(alarm.operation)
                        .getSavedIntent().getComponent().getClassName().endsWith("Heartbeat"))
                .findFirst().orElse(null);
    }

    private static PowerManager.WakeLock letItBeat() {
        shadowOf(Looper.getMainLooper()).idleFor(BEAT);
        return ShadowPowerManager.getLatestWakeLock();
    }

    private static void signal(Command command, String name) throws Exception {
        new ProcessBuilder("kill", "-" + name, "" + command.process.pid()).start().waitFor();
    }

    private void joinWifi() {
        List.copyOf(shadowOf(context.getSystemService(ConnectivityManager.class))
                .getNetworkCallbacks())
                .forEach(callback -> callback.onAvailable(ShadowNetwork.newInstance(7)));
    }

    @Test
    public void theHeartbeatFindsADeadLinkInDoze() throws Exception {
        ShadowAlarmManager.setAutoSchedule(true);
        Command computer = startJoined();
        ScheduledAlarm alarm = await("the alarm", this::beat);
        assertTrue(alarm.isAllowWhileIdle());
        var shade = shadowOf(context.getSystemService(NotificationManager.class));
        await("word of the link", () -> shade.getAllNotifications().stream()
                .anyMatch(one -> wordsOf(one).contains("Connected to")));
        assertEquals(AlarmManager.ELAPSED_REALTIME_WAKEUP, alarm.getType());
        assertTrue(alarm.getTriggerAtMs() - SystemClock.elapsedRealtime() <= BEAT.toMillis());

        setAsleep(true);
        PowerManager.WakeLock awake = letItBeat();
        assertTrue(beat().getTriggerAtMs() - alarm.getTriggerAtMs() >= BEAT.toMillis());
        await("the pong", () -> !awake.isHeld());
        assertTrue(status().getBoolean("connected"));

        // By itself, the core would wait for a minute.
        signal(computer, "STOP");
        assertTrue(letItBeat().isHeld());
        await("the loss", () -> !status().getBoolean("connected"));
        signal(computer, "CONT");
        await("the link", () -> status().getBoolean("connected"));

        setAsleep(false);
        assertTrue(wordsOf(notification("while the phone slept")).contains("Unrestricted"));
        hob("link", "leave");
        await("the alarm to go", () -> beat() == null);
    }

    @Test
    public void onANewNetworkTheComputerIsSearchedFor() throws Exception {
        String moved = "10.77.0.2";
        assumeTrue("a private network", NetworkInterface.networkInterfaces().count() == 1
                && new ProcessBuilder("ip", "address", "replace", moved, "dev", "lo").start()
                        .waitFor() == 0);
        Command computer = startLink();
        String link = pairingLink();
        start();
        hob("link", "join", "--yes", link);
        await("the shell to watch", this::beat);

        computer.process.destroy();
        computer.status();
        desk.put("HOB_LINK_PORT", freePort());
        startLink();
        assertFalse(status().getBoolean("connected"));
        assertNull(posted("while the phone slept"));

        NsdServiceInfo service = new NsdServiceInfo();
        service.setServiceType("_coucou._tcp");
        service.setHost(InetAddress.getByName(moved));
        service.setPort(Integer.parseInt(desk.get("HOB_LINK_PORT")));
        service.setAttribute("fp", Uri.parse(link).getQueryParameter("fp").substring(0, 16));
        Neighbours.ANNOUNCED.add(service);
        joinWifi();
        await("the link", () -> status().getBoolean("connected"));
        assertEquals(moved, status().getString("host"));
        await("the search to end", Neighbours.SEARCHING::isEmpty);
    }
}
