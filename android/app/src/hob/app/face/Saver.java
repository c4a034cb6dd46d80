package hob.app.face;

import android.content.Context;
import android.content.Intent;
import android.net.Uri;
import android.webkit.MimeTypeMap;
import android.webkit.ValueCallback;
import hob.app.Json;
import hob.app.R;
import hob.app.Refusal;
import hob.app.Streams;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URL;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.json.JSONObject;

/** Saves one of the card's offers where the person says. A WebView cannot download by itself. */
final class Saver {
    private final Context context;

    Saver(Context context) {
        this.context = context;
    }

    /** An offer lapses in a minute, so it is fetched before the person is asked. */
    JSONObject save(String name, String address) throws Refusal, InterruptedException {
        try {
            byte[] bytes = Streams.drain(new URL(address).openConnection(Proxy.NO_PROXY)
                    .getInputStream(), Integer.MAX_VALUE);
            Uri file = ask(name).getData();

            if (file == null || !"content".equals(file.getScheme())) {
                return Json.of("saved", false);
            }
            try (OutputStream out = context.getContentResolver().openOutputStream(file)) {
                out.write(bytes);
            }
            return Json.of("saved", true);
        } catch (IOException failure) {
            throw new Refusal(context.getString(R.string.face_not_saved, failure.getMessage()));
        }
    }

    /** The answer is empty if the person has chosen nothing. */
    private Intent ask(String name) throws InterruptedException {
        final BlockingQueue<Intent> answer = new ArrayBlockingQueue<>(1);
        String type = MimeTypeMap.getSingleton()
                .getMimeTypeFromExtension(name.substring(name.lastIndexOf('.') + 1));
        final Intent chooser = new Intent(Intent.ACTION_CREATE_DOCUMENT)
                .addCategory(Intent.CATEGORY_OPENABLE).putExtra(Intent.EXTRA_TITLE, name)
                .setType(type != null ? type : "application/octet-stream");
        final ValueCallback<Intent> done = new ValueCallback<Intent>() {
            @Override
            public void onReceiveValue(Intent choice) {
                answer.add(choice != null ? choice : new Intent());
            }
        };

        context.getMainExecutor().execute(new Runnable() {
            @Override
            public void run() {
                if (CardActivity.shown() != null) {
                    CardActivity.shown().choose(chooser, done);
                } else {
                    done.onReceiveValue(null);
                }
            }
        });
        return answer.take();
    }
}
