package hob.app.system;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import hob.app.AppTest;
import hob.app.Refusal;
import java.nio.file.Files;
import java.security.Security;
import java.util.Map;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;

public final class KeysTest extends AppTest {
    private final FakeKeystore keystore = new FakeKeystore();

    @Before
    public void addKeystore() {
        Security.addProvider(keystore);
    }

    @After
    public void removeKeystore() {
        Security.removeProvider(FakeKeystore.NAME);
    }

    private String keysFile() throws Exception {
        return Files.readString(home().resolve("data/keys.json"));
    }

    private void promise() throws Exception {
        call("todo", "what", "Water the quince", "at", "in 3 days");
    }

    @Test
    public void theStoresKeyIsSealedAndOutlivesTheCore() throws Exception {
        start();
        promise();
        assertFalse(keysFile(), keysFile().contains("\"value\""));
        assertEquals(1, keystore.keys.size());
        killCore();
        assertTrue(call("list_todos").toString().contains("quince"));
    }

    @Test
    public void aKeystoreThatFailsOrForgetsForAWhileCostsNothing() throws Exception {
        start();
        promise();
        String file = keysFile();
        Map<String, ?> keys = Map.copyOf(keystore.keys);

        for (boolean forgetful : new boolean[] {false, true}) {
            keystore.forgetful = forgetful;
            keystore.failing = !forgetful;
            killCore();
            assertTrue(refusal("list_todos").contains("was left as it is"));
        }
        keystore.forgetful = false;
        assertTrue(call("list_todos").toString().contains("quince"));
        assertEquals(file, keysFile());
        assertEquals(keys, keystore.keys);
    }

    @Test
    public void theSelfChecksTrialLeavesNoKey() throws Exception {
        new KeysPart().serve("keys.try", null, null);
        keystore.forgetful = true;
        assertThrows(Refusal.class, () -> new KeysPart().serve("keys.try", null, null));
        assertEquals(Map.of(), keystore.keys);
    }

    @Test
    public void aFailingKeystorePutsNoKeyInAFile() throws Exception {
        keystore.failing = true;
        start();
        assertTrue(refusal("todo", "what", "Water", "at", "in 3 days").contains("Keystore"));
        assertFalse(Files.exists(home().resolve("data/keys.json")));
        keystore.failing = false;
        promise();
    }
}
