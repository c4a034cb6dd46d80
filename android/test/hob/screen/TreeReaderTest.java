package hob.screen;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.Test;
import org.w3c.dom.NodeList;

public class TreeReaderTest {
    private final FakeClock clock = new FakeClock();
    private final TreeReader reader = new TreeReader(clock);

    private String read(Window... windows) throws InterruptedException {
        return reader.readScreen(new Display(), Arrays.asList(windows));
    }

    private String read(FakeElement root) throws InterruptedException {
        return read(root.inWindow(1, true));
    }

    /** That attribute of each node, as a strict parser reads it. */
    private static List<String> all(String attribute, String xml) throws Exception {
        NodeList nodes = DocumentBuilderFactory.newInstance().newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)))
                .getElementsByTagName("node");
        List<String> values = new ArrayList<>();

        for (int i = 0; i < nodes.getLength(); i++) {
            values.add(((org.w3c.dom.Element) nodes.item(i)).getAttribute(attribute));
        }
        return values;
    }

    private static String repeat(String text, int count) {
        return new String(new char[count]).replace("\0", text);
    }

    @Test
    public void textSurvivesExactly() throws Exception {
        String text = "a<b & \"c\" 'd'>\n\t\r Grüße 你好 😀";

        assertEquals(text, all("text", read(new FakeElement(1, text))).get(0));
    }

    @Test
    public void anyTextIsWellFormed() throws Exception {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("\0\uffff\ufffe");

        while (text.length() < Walk.SHORT_TEXT) {
            text.append((char) random.nextInt(random.nextBoolean() ? 64 : 0x10000));
        }
        String read = all("text", read(new FakeElement(1, text.toString()))).get(0);
        assertEquals(text.length(), read.length());
    }

    @Test
    public void passwordLeavesOnlyItsLength() throws Exception {
        FakeElement field = new FakeElement(1, "•••x", Trait.PASSWORD);

        assertEquals(Arrays.asList("****"),
                all("text", read(field.holding(new FakeElement(2, "•••x")))));
    }

    @Test
    public void keysOutliveChangesAndTheReader() throws Exception {
        FakeElement kept = new FakeElement(7, "before");
        FakeElement root = new FakeElement(1, "").holding(kept);
        String key = all("key", read(root)).get(1);

        kept.facts.text = "after";
        root.children.add(0, new FakeElement(8, "new"));
        List<Window> windows = Arrays.asList(root.holding().inWindow(1, true));
        assertEquals(key,
                all("key", new TreeReader(clock).readScreen(new Display(), windows)).get(2));
        assertNotEquals(key, all("key", read(root.inWindow(2, true))).get(2));
    }

    @Test
    public void equalIdentitiesGetDifferentKeys() throws Exception {
        FakeElement twice = new FakeElement(1, "");
        String xml = read(new FakeElement(1, "").holding(twice, twice, twice));

        assertEquals(4, new HashSet<>(all("key", xml)).size());
    }

    @Test
    public void keyFindsItsElementWhileItLives() throws Exception {
        FakeElement child = new FakeElement(2, "");
        String key = all("key", read(new FakeElement(1, "").holding(child))).get(1);

        assertSame(child, reader.find(key));
        child.alive = false;
        assertNull(reader.find(key));
        assertNull(reader.readWhole(new Display(), key));
    }

    @Test
    public void onlyAWholeReadingHasWhatIsHiddenOrLong() throws Exception {
        String essay = repeat("😀", Walk.SHORT_TEXT + 1);
        FakeElement hidden = new FakeElement(2, "hidden");
        hidden.facts.visible = false;
        String xml = read(new FakeElement(1, essay).holding(hidden));

        assertEquals(Arrays.asList(repeat("😀", Walk.SHORT_TEXT)), all("text", xml));
        assertEquals(Arrays.asList(essay, "hidden"),
                all("text", reader.readWhole(new Display(), all("key", xml).get(0))));
    }

    @Test
    public void frontWindowComesWithItsOwnPopUpsAlone() throws Exception {
        Window keyboard = new FakeElement(1, "keyboard").inWindow(1, false);
        FakeElement video = new FakeElement(1, "another app");
        Window beside = new FakeElement(1, "beside").inWindow(3, false);
        keyboard.application = false;
        keyboard.active = true;
        video.facts.packageName = "another";
        beside.bounds = new Box(100, 0, 200, 100);

        String xml = read(keyboard, video.inWindow(2, false), beside,
                new FakeElement(1, "submenu").inWindow(4, false),
                new FakeElement(1, "menu").inWindow(5, false),
                new FakeElement(1, "front").inWindow(6, true),
                new FakeElement(1, "beneath").inWindow(7, false));
        assertEquals(Arrays.asList("front", "menu", "submenu"), all("text", xml));
        assertEquals(Arrays.asList("", "true", "true"), all("floating", xml));
    }

    @Test
    public void withheldWindowIsNotReplacedByAnother() throws Exception {
        FakeElement withheld = new FakeElement(1, "");
        withheld.alive = false;

        assertTrue(all("key", read()).isEmpty());
        assertTrue(all("key", read(withheld.inWindow(2, true),
                new FakeElement(1, "beneath").inWindow(1, false))).isEmpty());
    }

    @Test
    public void endlessChildrenAreCutAndSpareThePopUp() throws Exception {
        FakeElement table = new FakeElement(1, "table");
        table.facts.childCount = Integer.MAX_VALUE;
        FakeElement menu = new FakeElement(1, "menu").holding(new FakeElement(2, "item"));
        String xml = read(menu.inWindow(2, false), table.inWindow(1, true));

        assertEquals(Arrays.asList("table", "menu", "item"), all("text", xml));
        assertEquals(Arrays.asList("true", "", ""), all("partial", xml));
    }

    @Test
    public void cycleIsCut() throws Exception {
        FakeElement loop = new FakeElement(1, "");
        List<String> partial = all("partial", read(loop.holding(loop)));

        assertEquals(Walk.MAX_DEPTH + 1, partial.size());
        assertEquals("true", partial.get(Walk.MAX_DEPTH));
    }

    @Test
    public void nodesAreCutPastTheLimit() throws Exception {
        FakeElement root = new FakeElement(0, "");

        for (int i = 1; i <= Walk.MAX_NODES; i++) {
            root.holding(new FakeElement(i, ""));
        }
        assertFalse(read(root).contains("partial"));

        List<String> partial = all("partial", read(root.holding(new FakeElement(-1, ""))));
        assertEquals(1 + Walk.MAX_NODES, partial.size());
        assertEquals("true", partial.get(0));
    }

    @Test
    public void sizeIsBounded() throws Exception {
        FakeElement root = new FakeElement(0, "");

        for (int i = 1; i < Walk.MAX_NODES; i++) {
            root.holding(new FakeElement(i, repeat("x", Walk.SHORT_TEXT)));
        }
        String xml = read(root);
        assertTrue(xml.length() < Walk.MAX_XML_CHARS + 2 * Walk.SHORT_TEXT);
        assertEquals("true", all("partial", xml).get(0));
    }

    private FakeElement slowList() {
        FakeElement slow = new FakeElement(0, "") {
            @Override
            public Element child(int index) {
                clock.time += Walk.MAX_MS / 3;
                return new FakeElement(index, "row " + index);
            }
        };

        slow.facts.childCount = 10;
        return slow;
    }

    @Test
    public void slowAppIsCut() throws Exception {
        String xml = read(slowList());

        assertTrue(xml.contains("row 2") && xml.contains("partial"));
        assertFalse(xml.contains("row 3"));
    }

    @Test
    public void stopEndsAReading() {
        clock.stopAt = 1;
        assertThrows(InterruptedException.class, () -> read(slowList()));
    }
}
