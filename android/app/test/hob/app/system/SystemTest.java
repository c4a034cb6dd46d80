package hob.app.system;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.content.Intent;
import android.net.ConnectivityManager;
import hob.app.AppTest;
import hob.app.Command;
import hob.app.Core;
import hob.app.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicInteger;
import org.json.JSONArray;
import org.junit.After;
import org.junit.Test;
import org.robolectric.shadows.ShadowNetwork;

/** The names are those of app/test/hosts. */
public final class SystemTest extends AppTest {
    private final TimeZone zone = TimeZone.getDefault();

    @After
    public void restore() {
        TimeZone.setDefault(zone);
        System.clearProperty("http.proxyHost");
        System.clearProperty("http.proxyPort");
    }

    @Test
    public void namesAreResolvedByTheShell() {
        set("HOB_LLM_BASE_URL", model.url().replace("127.0.0.1", "model.test"));
        start();
        assertEquals("Hello.", hob("ask", "Hello").trim());
    }

    @Test
    public void anUnknownNameIsNamed() {
        set("HOB_LLM_BASE_URL", "http://nowhere.test/v1");
        start();
        Command ask = begin("ask", "Hello");

        assertEquals(1, ask.status());
        assertTrue(ask.printed(), ask.printed().contains("nowhere.test"));
    }

    @Test
    public void theSystemsProxyIsUsed() {
        System.setProperty("http.proxyHost", "127.0.0.1");
        System.setProperty("http.proxyPort", "" + URI.create(model.url()).getPort());
        set("HOB_LLM_BASE_URL", "http://nowhere.test/v1");
        start();
        assertEquals("Hello.", hob("ask", "Hello").trim());
    }

    @Test
    public void aNewNetworkHasTheHubDialledAtOnce() throws Exception {
        AtomicInteger calls = new AtomicInteger();

        try (ServerSocket hub = new ServerSocket(0, 9, InetAddress.getByName("127.0.0.1"))) {
            new Thread(() -> hangUpOnAll(hub, calls)).start();
            set("HOB_BRAIN", "hub");
            set("HOB_HUB_URL", "ws://model.test:" + hub.getLocalPort());
            set("HOB_HUB_TOKEN", "for-a-test");
            start();
            // Its own waits would add up to several minutes.
            await("thirty calls", () -> {
                shadowOf(context.getSystemService(ConnectivityManager.class)).getNetworkCallbacks()
                        .forEach(watch -> watch.onAvailable(ShadowNetwork.newInstance(7)));
                return calls.get() >= 30;
            });
        }
    }

    private static void hangUpOnAll(ServerSocket hub, AtomicInteger calls) {
        try {
            for (;;) {
                hub.accept().close();
                calls.incrementAndGet();
            }
        } catch (IOException closed) {
            return;
        }
    }

    @Test
    public void aRecurringTodoKeepsItsLocalTimeInEachZone() throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
        start();
        call("todo", "what", "Winter", "cron", "0 9 10 1 *");
        call("todo", "what", "Summer", "cron", "0 9 10 7 *");
        assertTrue(areAtNine("Europe/Berlin"));
        for (String id : new String[] {"Australia/Lord_Howe", "GMT+08:00", "UTC"}) {
            context.sendBroadcast(
                    new Intent(Intent.ACTION_TIMEZONE_CHANGED).putExtra(Intent.EXTRA_TIMEZONE, id));
            await(id, () -> areAtNine(id));
        }
    }

    @Test
    public void whatIsDeliveredWakesTheCoreAndWaitsForIt() throws Exception {
        Core.deliver(context, "system.zone",
                Json.of("name",
                        Surroundings.exportZone(context, TimeZone.getTimeZone("Asia/Kathmandu"))));
        await("the core", Core::isReady);
        call("todo", "what", "Winter", "cron", "0 9 10 1 *");
        call("todo", "what", "Summer", "cron", "0 9 10 7 *");
        await("the zone", () -> areAtNine("Asia/Kathmandu"));
    }

    @Test
    public void aMakersOwnZoneIsTakenByItsOffset() throws Exception {
        TimeZone.setDefault(new SimpleTimeZone(7 * 3_600_000, "Asia/Hanoi"));
        start();
        call("todo", "what", "Winter", "cron", "0 9 10 1 *");
        call("todo", "what", "Summer", "cron", "0 9 10 7 *");
        assertTrue(areAtNine("+07:00"));
    }

    private boolean areAtNine(String id) throws Exception {
        JSONArray todos = call("list_todos").getJSONArray("items");
        int count = 0;

        for (int i = 0; i < todos.length(); i++) {
            Instant next = Instant.ofEpochMilli(todos.getJSONObject(i).getLong("next_run_at"));

            count += next.atZone(ZoneId.of(id)).toLocalTime().equals(LocalTime.of(9, 0)) ? 1 : 0;
        }
        return count == 2;
    }

    @Test
    public void theSystemsAuthoritiesAreOneFile() throws Exception {
        Map<String, String> variables = Surroundings.prepareCore(context).environment();

        try (InputStream pem = Files.newInputStream(Path.of(variables.get("SSL_CERT_FILE")))) {
            int count = CertificateFactory.getInstance("X.509").generateCertificates(pem).size();

            assertTrue(count > 50);
        }

        // So the same authorities make the same file, which a full phone need not write.
        List<String> all = List.of(
                Files.readString(Path.of(variables.get("SSL_CERT_FILE"))).split("(?=-----BEGIN)"));
        assertEquals(all.stream().sorted().toList(), all);
    }
}
