package hob.api;

import java.util.Arrays;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Follows the tests of SDK_INT, to find the oldest Android that reaches each instruction. */
final class Guards extends Analyzer<BasicValue> {
    private final MethodNode method;
    private final int[] oldest;
    private boolean changed;

    private Guards(MethodNode method) {
        super(new BasicInterpreter());
        this.method = method;
        oldest = new int[method.instructions.size()];
    }

    static int[] follow(String owner, MethodNode method, int atEntry) throws AnalyzerException {
        Guards guards = new Guards(method);

        Arrays.fill(guards.oldest, Levels.HIDDEN - 1);
        if (guards.oldest.length > 0) {
            guards.oldest[0] = atEntry;
        }
        do {
            guards.changed = false;
            guards.analyze(owner, method);
        } while (guards.changed);
        return guards.oldest;
    }

    @Override
    protected void newControlFlowEdge(int from, int to) {
        reach(to, Math.max(oldest[from], proven(method.instructions.get(from), to != from + 1)));
    }

    @Override
    protected boolean newControlFlowExceptionEdge(int from, int to) {
        reach(to, oldest[from]);
        return true;
    }

    private void reach(int index, int level) {
        changed |= level < oldest[index];
        oldest[index] = Math.min(oldest[index], level);
    }

    /** What going that way shows, after a comparison of SDK_INT with a constant; otherwise 0. */
    private static int proven(AbstractInsnNode jump, boolean taken) {
        if (!(jump instanceof JumpInsnNode && jump.getPrevious() instanceof IntInsnNode constant
                && constant.getPrevious() instanceof FieldInsnNode field
                && field.name.equals("SDK_INT"))) {
            return 0;
        }
        return switch (jump.getOpcode()) {
            case Opcodes.IF_ICMPGE, Opcodes.IF_ICMPEQ -> taken ? constant.operand : 0;
            case Opcodes.IF_ICMPGT -> taken ? constant.operand + 1 : 0;
            case Opcodes.IF_ICMPLT, Opcodes.IF_ICMPNE -> taken ? 0 : constant.operand;
            case Opcodes.IF_ICMPLE -> taken ? 0 : constant.operand + 1;
            default -> 0;
        };
    }
}
