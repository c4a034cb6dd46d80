package hob.app.system;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;

/** Android packs its zones in a form of its own, so this writes one as TZif (RFC 8536). */
final class Zones {
    private static final Instant HORIZON = Instant.parse("2200-01-01T00:00:00Z");

    private final List<String> kinds = new ArrayList<>();
    private final ByteArrayOutputStream times = new ByteArrayOutputStream();
    private final ByteArrayOutputStream indices = new ByteArrayOutputStream();
    private final ByteArrayOutputStream types = new ByteArrayOutputStream();
    private final ByteArrayOutputStream names = new ByteArrayOutputStream();
    private final ZoneRules rules;

    private Zones(ZoneRules rules) {
        this.rules = rules;
    }

    /** Some makers add zones, such as Asia/Hanoi, that java.time does not know. */
    static ZoneId of(TimeZone zone) {
        try {
            return zone.toZoneId();
        } catch (DateTimeException unknown) {
            return ZoneOffset.ofTotalSeconds(zone.getOffset(System.currentTimeMillis()) / 1000);
        }
    }

    /** Its value for TZ. Without a slash, GLib would read GMT+08:00 as a rule, which lies west. */
    static String name(ZoneId zone) {
        return zone.getId().contains("/") ? zone.getId() : "Other/" + zone.getId();
    }

    /** From 1970 on. */
    static byte[] encode(ZoneId zone) throws IOException {
        return new Zones(zone.getRules()).encode();
    }

    private byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);

        for (Instant at = Instant.EPOCH; at.isBefore(HORIZON); at = after(at)) {
            new DataOutputStream(times).writeLong(at.getEpochSecond());
            indices.write(typeAt(at));
        }
        // The block for readers of the first version holds only UTC.
        writeHeader(out, 0, 1, 1);
        out.write(new byte[7]);
        writeHeader(out, indices.size(), kinds.size(), names.size());
        times.writeTo(out);
        indices.writeTo(out);
        types.writeTo(out);
        names.writeTo(out);
        out.writeBytes("\n\n");
        return bytes.toByteArray();
    }

    private Instant after(Instant at) {
        ZoneOffsetTransition next = rules.nextTransition(at);

        return next == null ? HORIZON : next.getInstant();
    }

    private int typeAt(Instant at) throws IOException {
        boolean summer = rules.isDaylightSavings(at);
        String name = rules.getOffset(at).getId().replace("Z", "UTC").replaceAll(":(00$)?", "");
        DataOutputStream type = new DataOutputStream(types);

        if (!kinds.contains(name + summer)) {
            kinds.add(name + summer);
            type.writeInt(rules.getOffset(at).getTotalSeconds());
            type.writeBoolean(summer);
            type.writeByte(names.size());
            new DataOutputStream(names).writeBytes(name + '\0');
        }
        return kinds.indexOf(name + summer);
    }

    private static void writeHeader(DataOutputStream out, int times, int types, int nameBytes)
            throws IOException {
        out.writeBytes("TZif2");
        // Reserved, and then the counts of three tables that are left out.
        out.write(new byte[15 + 3 * Integer.BYTES]);
        out.writeInt(times);
        out.writeInt(types);
        out.writeInt(nameBytes);
    }
}
