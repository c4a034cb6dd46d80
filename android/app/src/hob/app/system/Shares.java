package hob.app.system;

import hob.app.Json;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.json.JSONObject;

/** What the person last shared with Hob. It waits in memory until the card takes it. */
final class Shares {
    /** The card's own limits. */
    static final int MAX_FILES = 8;
    static final int MAX_FILE_MB = 11;

    private static final Queue<Item> WAITING = new ArrayDeque<>();

    private Shares() {
    }

    static synchronized void replace(List<Item> items) {
        WAITING.clear();
        WAITING.addAll(items);
    }

    /** Empty when there is no more. */
    static synchronized JSONObject take() {
        Item item = WAITING.poll();

        return item == null ? Json.of()
                : Json.of("name", item.name, "type", item.type, "base64", item.bytes);
    }

    static final class Item {
        private final String name;
        private final String type;
        private final byte[] bytes;

        Item(String name, String type, byte[] bytes) {
            this.name = name;
            this.type = type;
            this.bytes = bytes;
        }
    }
}
