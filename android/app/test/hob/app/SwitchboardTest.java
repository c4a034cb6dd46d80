package hob.app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import android.os.CancellationSignal;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.json.JSONException;
import org.json.JSONObject;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.RobolectricTestRunner;

/** With cat for a core, so that each response comes back. */
@RunWith(RobolectricTestRunner.class)
public final class SwitchboardTest {
    private final BlockingQueue<JSONObject> responses = new LinkedBlockingQueue<>();
    private final CountDownLatch began = new CountDownLatch(1);
    private final CountDownLatch cancelled = new CountDownLatch(2);
    private final Switchboard board = new Switchboard(Runnable::run, Map.of("a", new Part() {
        @Override
        public Object serve(String method, JSONObject params, CancellationSignal cancel)
                throws Refusal, JSONException, InterruptedException {
            switch (method) {
                case "a.forbidden":
                    throw new SecurityException("No.");
                case "a.broken":
                    throw new IllegalStateException("Bug.");
                case "a.huge":
                    return "x".repeat(Line.MAX_LINE_BYTES);
                case "a.slow":
                    cancel.setOnCancelListener(cancelled::countDown);
                    began.countDown();
                    try {
                        Thread.sleep(Long.MAX_VALUE);
                    } finally {
                        cancelled.countDown();
                    }
                    return null;
                default:
                    return params.getString("text");
            }
        }
    }));
    private Line line;

    @Before
    public void open() throws Exception {
        line = new Line(new ProcessBuilder("cat").start());
        new Thread(new FutureTask<>(() -> line.attend(responses::add))).start();
    }

    @After
    public void close() {
        line.hangUp();
    }

    private JSONObject ask(String method) throws Exception {
        board.take(line,
                Json.of("id", method, "method", method, "params", Json.of("text", "一\n二")));
        return responses.poll(60, TimeUnit.SECONDS);
    }

    @Test
    public void eachFailureIsAnAnswer() throws Exception {
        assertEquals("denied: No.", ask("a.forbidden").getString("error"));
        assertTrue(ask("a.broken").getString("error").contains("Bug."));
        assertTrue(ask("a.huge").getString("error").contains("32 MB"));
        assertTrue(ask("b.unknown").getString("error").startsWith("missing: "));
    }

    @Test
    public void aSlowRequestHoldsUpNoOtherAndCanBeWithdrawn() throws Exception {
        board.take(line, Json.of("id", "7", "method", "a.slow"));
        assertTrue(began.await(60, TimeUnit.SECONDS));
        assertEquals("一\n二", ask("a.echo").getString("result"));
        board.take(line, Json.of("kind", "cancel", "data", Json.of("id", "7")));
        assertTrue(cancelled.await(60, TimeUnit.SECONDS));
        assertEquals("a.echo", ask("a.echo").getString("id"));
    }
}
