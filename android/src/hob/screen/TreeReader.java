package hob.screen;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Reads the screen as XML, and remembers which element each key of the last reading meant. */
public final class TreeReader {
    private final Clock clock;
    private Map<String, Element> known = Collections.emptyMap();

    public TreeReader(Clock clock) {
        this.clock = clock;
    }

    /** The window in front and its pop-ups, bottom first. {@code windows} come topmost first. */
    public String readScreen(Display display, List<Window> windows) throws InterruptedException {
        Walk walk = new Walk(clock, false);
        Window front = frontOf(windows);
        Element root = front == null ? null : front.root();
        StringBuilder trees = new StringBuilder();

        if (root != null) {
            // Pop-ups are read first, so that a huge window beneath cannot use up the bounds.
            for (Window window : windows.subList(0, windows.indexOf(front))) {
                trees.insert(0, readPopUp(walk, window, front, root));
            }
            trees.insert(0, read(walk, front, root, false));
        }
        known = walk.met;
        return hierarchy(display, trees);
    }

    /** One element with all that it holds; null if it has gone. */
    public String readWhole(Display display, String key) throws InterruptedException {
        Element element = find(key);

        if (element == null) {
            return null;
        }
        Walk walk = new Walk(clock, true);
        return hierarchy(display, walk.read(element, Long.parseUnsignedLong(key, 16), new Xml()));
    }

    /** The element as it is now; null if it has gone. */
    public Element find(String key) {
        Element element = known.get(key);

        return element != null && element.refresh() ? element : null;
    }

    /** Null if none has the focus, is active or is an app's. */
    public static Window frontOf(List<Window> windows) {
        Window front = null;

        for (Window window : windows) {
            if (rank(window) > (front == null ? 0 : rank(front))) {
                front = window;
            }
        }
        return front;
    }

    /** The focus comes first, because a touch makes even the keyboard active for a moment. */
    private static int rank(Window window) {
        return (window.focused ? 4 : 0) + (window.active ? 2 : 0) + (window.application ? 1 : 0);
    }

    /** Nothing for a keyboard, a bar or another app. */
    private static String readPopUp(Walk walk, Window window, Window front, Element frontRoot)
            throws InterruptedException {
        Element root = window.application && window.bounds.overlaps(front.bounds)
                ? window.root() : null;

        return root != null && packageOf(root).equals(packageOf(frontRoot))
                ? read(walk, window, root, true) : "";
    }

    private static String packageOf(Element element) {
        return String.valueOf(element.facts().packageName);
    }

    private static String read(Walk walk, Window window, Element root, boolean floating)
            throws InterruptedException {
        long key = Walk.keyOf(Walk.keyOf(0, window.id), root.facts().identity);

        return walk.read(root, key, new Xml().text("window-title", window.title, Walk.SHORT_TEXT)
                .flag("floating", floating));
    }

    private static String hierarchy(Display display, CharSequence trees) {
        return new Xml().markup("<hierarchy")
                .number("rotation", display.rotation)
                .number("width", display.width)
                .number("height", display.height)
                .markup(">").markup(trees).markup("</hierarchy>").toString();
    }
}
