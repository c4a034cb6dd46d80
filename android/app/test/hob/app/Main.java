package hob.app;

import org.junit.internal.TextListener;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.manipulation.Filter;

/** JUnit's own runner, which cannot choose among methods. */
public final class Main {
    private Main() {
    }

    public static void main(String[] names) throws ClassNotFoundException {
        String only = System.getenv().getOrDefault("TEST_ONLY", "");
        Class<?>[] classes = new Class<?>[names.length];
        JUnitCore junit = new JUnitCore();

        for (int i = 0; i < names.length; i++) {
            classes[i] = Class.forName(names[i]);
        }
        junit.addListener(new TextListener(System.out));
        Result result = junit.run(Request.classes(classes).filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                return test.isSuite() || test.getMethodName().contains(only);
            }

            @Override
            public String describe() {
                return only;
            }
        }));
        System.exit(result.wasSuccessful() ? 0 : 1);
    }
}
