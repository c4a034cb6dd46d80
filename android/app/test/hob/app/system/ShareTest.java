package hob.app.system;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.content.Intent;
import android.net.Uri;
import hob.app.AppTest;
import hob.app.face.CardActivity;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.json.JSONObject;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.shadows.ShadowToast;

/** tests/e2e/test_app_core.py has the card's half. */
public final class ShareTest extends AppTest {
    private static final Uri PHOTO = Uri.parse("content://gallery/quince.png");

    /** Returns what it opened. */
    private Intent share(Intent intent) {
        ShareActivity activity = Robolectric.buildActivity(ShareActivity.class,
                intent.setAction(Intent.ACTION_SEND).setType("image/png")).setup().get();

        await("the share", activity::isFinishing);
        return shadowOf(activity).getNextStartedActivity();
    }

    private Intent photoOf(int bytes) {
        shadowOf(context.getContentResolver())
                .registerInputStream(PHOTO, new ByteArrayInputStream(new byte[bytes]));
        context.grantUriPermission("hob.app", PHOTO, Intent.FLAG_GRANT_READ_URI_PERMISSION);
        return new Intent().putExtra(Intent.EXTRA_STREAM, PHOTO);
    }

    @Test
    public void textAndAFileWaitForTheCard() throws Exception {
        Intent opened = share(photoOf(3).putExtra(Intent.EXTRA_TEXT, "榅桲"));
        byte[] text = Base64.getDecoder().decode(Shares.take().getString("base64"));
        JSONObject photo = Shares.take();

        assertEquals(CardActivity.class.getName(), opened.getComponent().getClassName());
        assertEquals("榅桲", new String(text, StandardCharsets.UTF_8));
        assertEquals("quince.png", photo.getString("name"));
        assertEquals("image/png", photo.getString("type"));
        assertEquals("AAAA", photo.getString("base64"));
        assertEquals(0, Shares.take().length());
    }

    @Test
    public void aLargeFileIsRefused() {
        assertNull(share(photoOf(11_000_001)));
        assertTrue(ShadowToast.getTextOfLatestToast().contains("11 MB"));
    }

    @Test
    public void aPathIsNotRead() {
        Uri own = Uri.parse("file://" + home().resolve("data/keys.json"));

        assertNull(share(new Intent().putExtra(Intent.EXTRA_STREAM, own)));
        assertEquals(0, Shares.take().length());
    }
}
