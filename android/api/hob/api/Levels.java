package hob.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.codehaus.mojo.animal_sniffer.Clazz;
import org.objectweb.asm.tree.ClassNode;

/** Says which API level a class or a member needs. */
final class Levels {
    static final int OLDEST = 30;
    static final int HIDDEN = Integer.MAX_VALUE;

    private final Map<String, Clazz> own = new HashMap<>();
    private final Catalogue all30;
    private final Catalogue public32;
    private final Catalogue public33;
    private final Catalogue public34;

    Levels(Path tools, Iterable<ClassNode> app) throws IOException, ClassNotFoundException {
        all30 = Catalogue.ofJar(tools.resolve("android-all.jar"));
        public32 = Catalogue.ofSignature(tools.resolve("gummy-bears-api-32.signature"));
        public33 = Catalogue.ofSignature(tools.resolve("gummy-bears-api-33.signature"));
        public34 = Catalogue.ofSignature(tools.resolve("gummy-bears-api-34.signature"));
        app.forEach(node -> own.put(node.name, Catalogue.describe(node)));
    }

    /** A null member asks about the class itself. */
    int of(String owner, String member) {
        if (!has(public34::find, owner, member)) {
            return HIDDEN;
        }
        if (!has(public33::find, owner, member)) {
            return 34;
        }
        if (!has(public32::find, owner, member)) {
            return 33;
        }
        // That jar leaves out Java's own classes, which javac already holds to Java 8.
        return has(name -> (name.startsWith("android/") ? all30 : public32).find(name), owner,
                member) ? OLDEST : 31;
    }

    private boolean has(Function<String, Clazz> android, String owner, String member) {
        Clazz found = owner == null ? null : own.getOrDefault(owner, android.apply(owner));

        if (found == null || member == null || found.getSignatures().contains(member)) {
            return found != null;
        }
        return !member.startsWith("<init>")
                && (has(android, found.getSuperClass(), member)
                        || found.getSuperInterfaces() != null
                                && Arrays.stream(found.getSuperInterfaces())
                                        .anyMatch(name -> has(android, name, member)));
    }
}
