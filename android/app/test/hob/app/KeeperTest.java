package hob.app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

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
}
