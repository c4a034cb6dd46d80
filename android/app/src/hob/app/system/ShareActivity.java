package hob.app.system;

import android.app.Activity;
import android.content.ContentResolver;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.Process;
import android.provider.OpenableColumns;
import android.widget.Toast;
import hob.app.Core;
import hob.app.R;
import hob.app.Streams;
import hob.app.face.CardActivity;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Hob in Android's share sheet. Any app can start it, so it only attaches to a request that the
 * person has yet to send, and text becomes a document and never their own words.
 */
public final class ShareActivity extends Activity {
    private final List<Shares.Item> items = new ArrayList<>();
    private String complaint;

    @Override
    protected void onCreate(Bundle saved) {
        super.onCreate(saved);
        Core.wake(this);
        // The permission to read lasts only as long as this activity.
        new Thread("share") {
            @Override
            public void run() {
                gather(getIntent());
                runOnUiThread(new Runnable() {
                    @Override
                    public void run() {
                        handOver();
                    }
                });
            }
        }.start();
    }

    @SuppressWarnings("deprecation")
    private static List<Uri> streams(Intent intent) {
        if (!intent.hasExtra(Intent.EXTRA_STREAM)) {
            return Collections.emptyList();
        }
        return Intent.ACTION_SEND_MULTIPLE.equals(intent.getAction())
                ? intent.<Uri>getParcelableArrayListExtra(Intent.EXTRA_STREAM)
                : Collections.singletonList(intent.<Uri>getParcelableExtra(Intent.EXTRA_STREAM));
    }

    private void gather(Intent intent) {
        try {
            CharSequence text = intent.getCharSequenceExtra(Intent.EXTRA_TEXT);
            List<Uri> streams = streams(intent);

            if (text != null && text.length() > 0) {
                items.add(new Shares.Item(getString(R.string.share_text), "text/plain",
                        text.toString().getBytes(StandardCharsets.UTF_8)));
            }
            if (streams.size() > Shares.MAX_FILES) {
                complaint = getString(R.string.share_too_many, Shares.MAX_FILES);
                return;
            }
            for (Uri stream : streams) {
                read(stream, intent.getType());
            }
        } catch (IOException | RuntimeException unreadable) {
            complaint = getString(R.string.share_unreadable);
        }
    }

    /** Without a grant, the sender could have Hob read its own files, or the contacts. */
    private boolean isGranted(Uri stream) {
        return ContentResolver.SCHEME_CONTENT.equals(stream.getScheme())
                && checkUriPermission(stream, Process.myPid(), Process.myUid(),
                        Intent.FLAG_GRANT_READ_URI_PERMISSION) == PackageManager.PERMISSION_GRANTED;
    }

    private void read(Uri stream, String typeOfAll) throws IOException {
        int most = Shares.MAX_FILE_MB * 1_000_000;

        if (!isGranted(stream)) {
            throw new IOException("not granted");
        }

        byte[] bytes = Streams.drain(getContentResolver().openInputStream(stream), most);
        if (bytes.length > most) {
            complaint = getString(R.string.share_too_big, name(stream), Shares.MAX_FILE_MB);
            return;
        }
        items.add(new Shares.Item(name(stream),
                Objects.toString(getContentResolver().getType(stream), typeOfAll), bytes));
    }

    private String name(Uri stream) {
        String[] columns = {OpenableColumns.DISPLAY_NAME};

        try (Cursor row = getContentResolver().query(stream, columns, null, null)) {
            return row != null && row.moveToFirst() && !row.isNull(0) ? row.getString(0)
                    : Objects.toString(stream.getLastPathSegment(), "?");
        }
    }

    private void handOver() {
        if (complaint != null || items.isEmpty()) {
            Toast.makeText(this, Objects.toString(complaint, getString(R.string.share_unreadable)),
                    Toast.LENGTH_LONG).show();
        }
        if (!items.isEmpty() && !isDestroyed()) {
            Shares.replace(items);
            Core.deliver(this, "system.shared", null);
            startActivity(CardActivity.intent(this, "chat"));
        }
        finish();
    }
}
