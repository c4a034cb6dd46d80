package hob.app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Notification;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import org.junit.Test;
import org.robolectric.Robolectric;

public final class KeeperTest extends AppTest {
    @Test
    public void aKilledCoreComesBackAndRemembers() throws Exception {
        start();
        model.script(ScriptedModel.say("你好 😀"));
        assertEquals("你好 😀", hob("ask", "My word is quince").trim());
        killCore();
        hob("ask", "Which word?");
        assertTrue(model.requests.get(1).toString().contains("quince"));
        assertEquals(1, cores().size());
    }

    @Test
    public void aCoreThatCannotStartSaysWhyAndIsTriedAgain() {
        set("HOB_PORT", "nonsense");
        service = Robolectric.buildService(Foreground.class).create().startCommand(0, 1);
        await("the complaint", () -> shown(Notification.EXTRA_TEXT).contains("nonsense"));
        assertTrue(Core.trouble(), Core.trouble().contains("nonsense"));
        set("HOB_PORT", null);
        await("the core", Core::isReady);
        assertNull(Core.trouble());
        assertEquals("Hob is ready", shown(Notification.EXTRA_TITLE));
    }

    @Test
    public void aCoreThatQuitsStaysAwayUntilItIsWoken() throws Exception {
        start();
        hob("quit");
        await("the service's end", () -> shadowOf(service.get()).isStoppedBySelf());
        assertEquals(0, cores().size());
        Core.wake(context);
        await("the core", Core::isReady);
    }

    @Test
    public void anotherAppOnThePortLeavesTheCardItsOwn() throws Exception {
        try (ServerSocket other = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            set("HOB_PORT", "" + other.getLocalPort());
            start();
            URL card = new URL(hob("card", "--url").trim());

            assertNotEquals(other.getLocalPort(), card.getPort());
            assertEquals(200, ((HttpURLConnection) card.openConnection()).getResponseCode());
        }
    }

    private String shown(String extra) {
        return "" + shadowOf(service.get()).getLastForegroundNotification().extras
                .getCharSequence(extra);
    }
}
