package hob.api;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Usage: Check TOOLS CLASSES. Prints each fault, and fails if there is one. */
public final class Check {
    private final Map<String, ClassNode> app = new TreeMap<>();
    /** For an anonymous class: the oldest Android on which it is made. */
    private final Map<String, Integer> made = new TreeMap<>();
    private final Set<String> faults = new TreeSet<>();
    private Levels levels;

    private Check() {
    }

    public static void main(String[] arguments) throws Exception {
        Check check = new Check();

        try (var files = Files.walk(Path.of(arguments[1]))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                ClassNode node = Catalogue.read(Files.readAllBytes(file));
                check.app.put(node.name, node);
            }
        }
        check.levels = new Levels(Path.of(arguments[0]), check.app.values());
        // By name, so a class comes before those that it makes.
        for (ClassNode node : check.app.values()) {
            check.inspect(node);
        }
        check.faults.forEach(System.out::println);
        System.exit(check.faults.isEmpty() && !check.app.isEmpty() ? 0 : 1);
    }

    private static int since(List<AnnotationNode> marks) {
        return marks == null ? Levels.OLDEST : marks.stream()
                .filter(mark -> mark.desc.equals("Lhob/app/Since;"))
                .mapToInt(mark -> (Integer) mark.values.get(1)).max().orElse(Levels.OLDEST);
    }

    /** The level that one of the app's classes is marked with, itself or by one around it. */
    private int since(String name) {
        int cut = name.lastIndexOf('$');
        int own = app.containsKey(name) ? since(app.get(name).invisibleAnnotations) : 0;

        return Math.max(own, cut < 0 ? 0 : since(name.substring(0, cut)));
    }

    private int needs(String owner, String member) {
        int level = Math.max(levels.of(owner, member), since(owner));

        for (MethodNode method : app.containsKey(owner) ? app.get(owner).methods
                : List.<MethodNode>of()) {
            if ((method.name + method.desc).equals(member)) {
                level = Math.max(level, since(method.invisibleAnnotations));
            }
        }
        return level;
    }

    private void use(String place, int oldest, String owner, String member) {
        if (owner.startsWith("[")) {
            return;
        }
        int level = needs(owner, member);
        String what = place + ": " + owner + (member == null ? "" : "." + member.split("[(#]")[0]);

        if (level == Levels.HIDDEN) {
            faults.add(what + " is hidden");
        } else if (level > oldest) {
            faults.add(what + " needs API " + level);
        } else if (owner.equals("java/lang/Class") && member != null
                && member.matches("(forName|get(Declared)?(Method|Field|Constructor)).*")) {
            faults.add(what + " could reach what is hidden");
        }
    }

    private void inspect(ClassNode node) throws AnalyzerException {
        int oldest = Math.max(since(node.name), made.getOrDefault(node.name, 0));

        use(node.sourceFile, oldest, node.superName, null);
        node.interfaces.forEach(name -> use(node.sourceFile, oldest, name, null));
        for (MethodNode method : node.methods) {
            // An accessor that javac made is checked as a part of each caller.
            if (!method.name.startsWith("access$")) {
                inspect(node, method, Math.max(oldest, since(method.invisibleAnnotations)));
            }
        }
    }

    private void inspect(ClassNode node, MethodNode method, int atEntry) throws AnalyzerException {
        int[] oldest = Guards.follow(node.name, method, atEntry);
        String place = node.sourceFile;

        for (int i = 0; i < oldest.length; i++) {
            AbstractInsnNode step = method.instructions.get(i);

            if (step instanceof LineNumberNode line) {
                place = node.sourceFile + ":" + line.line;
            } else if (step instanceof MethodInsnNode call && call.name.startsWith("access$")) {
                inspect(app.get(call.owner), accessor(call), oldest[i]);
            } else if (step instanceof MethodInsnNode call) {
                use(place, oldest[i], call.owner, call.name + call.desc);
            } else if (step instanceof FieldInsnNode field) {
                use(place, oldest[i], field.owner, field.name + "#" + field.desc);
            } else if (step instanceof TypeInsnNode type) {
                use(place, oldest[i], type.desc, null);
                if (type.desc.matches(".*\\$\\d+")) {
                    made.merge(type.desc, oldest[i], Math::min);
                }
            } else if (step instanceof InvokeDynamicInsnNode) {
                faults.add(place + ": a lambda, which dx does not turn into a class");
            }
        }
    }

    private MethodNode accessor(MethodInsnNode call) {
        return app.get(call.owner).methods.stream().filter(one -> one.name.equals(call.name))
                .findFirst().orElseThrow();
    }
}
