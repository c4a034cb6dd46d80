package hob.app;

import static android.content.pm.ServiceInfo.FOREGROUND_SERVICE_TYPE_MICROPHONE;
import static android.content.pm.ServiceInfo.FOREGROUND_SERVICE_TYPE_SPECIAL_USE;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.app.Notification;
import android.content.Intent;
import android.os.Build;
import java.util.concurrent.CountDownLatch;
import org.junit.Test;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadows.ShadowPowerManager;

public final class ForegroundTest extends AppTest {
    @Test
    public void aBootStartsTheServiceAndTheCore() {
        context.sendBroadcast(new Intent(Intent.ACTION_BOOT_COMPLETED));
        await("the core", Core::isReady);
        assertEquals(Foreground.class.getName(),
                shadowOf(context).getNextStartedService().getComponent().getClassName());
    }

    @Test
    public void theMicrophoneIsDeclaredOnlyWhileAllowedAndUsed() {
        int base = Build.VERSION.SDK_INT >= 34 ? FOREGROUND_SERVICE_TYPE_SPECIAL_USE : 0;

        start();
        assertFalse(Foreground.hold(Foreground.Use.MICROPHONE));
        assertEquals(base, service.get().getForegroundServiceType());
        shadowOf(context).grantPermissions(Manifest.permission.RECORD_AUDIO);
        assertTrue(Foreground.hold(Foreground.Use.MICROPHONE));
        Foreground.release(Foreground.Use.MICROPHONE);
        assertEquals(base | FOREGROUND_SERVICE_TYPE_MICROPHONE,
                service.get().getForegroundServiceType());
        Foreground.release(Foreground.Use.MICROPHONE);
        assertEquals(base, service.get().getForegroundServiceType());
    }

    @Test
    public void aTurnKeepsThePhoneAwakeUntilItIsStopped() throws Exception {
        start();
        Command ask = beginEndlessTurn();
        Notification shown = shadowOf(service.get()).getLastForegroundNotification();

        assertEquals("Hob is working", shown.extras.getString(Notification.EXTRA_TITLE));
        shown.actions[0].actionIntent.send();
        ask.status();
        assertTrue(ask.printed(), ask.printed().contains("Stopped from Hob's notification."));
        await("sleep", () -> !isKeptAwake());
    }

    @Test
    public void aNewSystemLanguageAppliesAtOnce() throws Exception {
        start();
        RuntimeEnvironment.setQualifiers("zh-rCN");
        context.sendBroadcast(new Intent(Intent.ACTION_LOCALE_CHANGED));
        Command ask = beginEndlessTurn();
        Notification shown = shadowOf(service.get()).getLastForegroundNotification();

        assertEquals("停止", shown.actions[0].title.toString());
        shown.actions[0].actionIntent.send();
        ask.status();
        assertTrue(ask.printed(), ask.printed().contains("停止"));
    }

    @Test
    public void aKilledCoreLetsThePhoneSleep() throws Exception {
        start();
        beginEndlessTurn();
        killCore();
        assertFalse(isKeptAwake());
    }

    private Command beginEndlessTurn() {
        model.script(request -> {
            new CountDownLatch(1).await();
            return null;
        });
        Command ask = begin("ask", "Think it over");

        await("the turn", () -> !model.requests.isEmpty() && isKeptAwake());
        return ask;
    }

    private static boolean isKeptAwake() {
        return ShadowPowerManager.getLatestWakeLock() != null
                && ShadowPowerManager.getLatestWakeLock().isHeld();
    }
}
