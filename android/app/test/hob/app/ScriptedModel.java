package hob.app;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.json.JSONArray;
import org.json.JSONObject;

/** A chat completions server on loopback, which takes a step for each request. The last repeats. */
public final class ScriptedModel {
    /** The bodies that it was sent. */
    public final List<JSONObject> requests = new CopyOnWriteArrayList<>();
    public volatile String authorization;

    private final Queue<Step> steps = new ArrayDeque<>(List.of(say("Hello.")));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    /** Gives the delta of a reply. It may block. */
    public interface Step {
        JSONObject reply(JSONObject request) throws Exception;
    }

    ScriptedModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/v1/chat/completions", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    public static Step say(String text) {
        return request -> Json.of("role", "assistant", "content", text);
    }

    /** The arguments are keys and values in turn. */
    public static Step call(String tool, Object... arguments) {
        JSONObject function = Json.of("name", tool, "arguments", Json.of(arguments).toString());

        return request -> Json.of("tool_calls", new JSONArray().put(
                Json.of("index", 0, "id", "call_0", "type", "function", "function", function)));
    }

    /** The content of a request's last message, such as a tool's result. */
    public static String last(JSONObject request) {
        JSONArray messages = request.optJSONArray("messages");

        return messages.optJSONObject(messages.length() - 1).optString("content");
    }

    public synchronized void script(Step... script) {
        steps.clear();
        steps.addAll(List.of(script));
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    private synchronized Step next() {
        return steps.size() > 1 ? steps.remove() : steps.element();
    }

    private static String event(JSONObject delta, String finish) {
        JSONObject choice = Json.of("index", 0, "delta", delta, "finish_reason", finish);

        return "data: " + Json.of("choices", new JSONArray().put(choice)) + "\n\n";
    }

    private void answer(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        String reply;
        int status = 200;

        authorization = exchange.getRequestHeaders().getFirst("Authorization");
        try {
            JSONObject request = new JSONObject(body);

            requests.add(request);
            JSONObject delta = next().reply(request);
            reply = event(delta, null)
                    + event(Json.of(), delta.has("tool_calls") ? "tool_calls" : "stop")
                    + "data: [DONE]\n\n";
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        } catch (Exception | AssertionError failure) {
            status = 400;
            reply = Json.of("error", Json.of("message", "The script: " + failure)).toString();
        }
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(reply.getBytes(StandardCharsets.UTF_8));
        exchange.close();
    }
}
