package hob.api;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.codehaus.mojo.animal_sniffer.Clazz;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** The classes of one version of Android. A member is "name(arguments)result" or "name#type". */
final class Catalogue {
    private final Map<String, Clazz> classes = new HashMap<>();
    private ZipFile jar;

    private Catalogue() {
    }

    /** The public API alone, from an Animal Sniffer signature of the SDK. */
    static Catalogue ofSignature(Path file) throws IOException, ClassNotFoundException {
        Catalogue catalogue = new Catalogue();

        try (var in = new ObjectInputStream(new GZIPInputStream(Files.newInputStream(file)))) {
            for (Object next = in.readObject(); next != null; next = in.readObject()) {
                catalogue.classes.put(((Clazz) next).getName(), (Clazz) next);
            }
        }
        return catalogue;
    }

    /** All that the framework has, hidden or not. */
    static Catalogue ofJar(Path file) throws IOException {
        Catalogue catalogue = new Catalogue();

        catalogue.jar = new ZipFile(file.toFile());
        return catalogue;
    }

    static ClassNode read(byte[] bytes) {
        ClassNode node = new ClassNode();

        new ClassReader(bytes).accept(node, ClassReader.SKIP_FRAMES);
        return node;
    }

    static Clazz describe(ClassNode node) {
        Set<String> members = new HashSet<>();

        node.methods.forEach(method -> members.add(method.name + method.desc));
        node.fields.forEach(field -> members.add(field.name + "#" + field.desc));
        return new Clazz(node.name, members, node.superName,
                node.interfaces.toArray(new String[0]));
    }

    /** Null if it has none of that name. */
    Clazz find(String name) {
        ZipEntry entry = jar == null ? null : jar.getEntry(name + ".class");

        if (entry != null && !classes.containsKey(name)) {
            try (InputStream in = jar.getInputStream(entry)) {
                classes.put(name, describe(read(in.readAllBytes())));
            } catch (IOException broken) {
                throw new IllegalStateException(broken);
            }
        }
        return classes.get(name);
    }
}
