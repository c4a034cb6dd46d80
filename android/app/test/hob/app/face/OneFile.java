package hob.app.face;

import android.content.Intent;
import android.webkit.WebChromeClient;

/** What a WebView asks for on behalf of a plain file input. */
final class OneFile extends WebChromeClient.FileChooserParams {
    @Override
    public int getMode() {
        return MODE_OPEN;
    }

    @Override
    public String[] getAcceptTypes() {
        return new String[0];
    }

    @Override
    public boolean isCaptureEnabled() {
        return false;
    }

    @Override
    public CharSequence getTitle() {
        return null;
    }

    @Override
    public String getFilenameHint() {
        return null;
    }

    @Override
    public Intent createIntent() {
        return null;
    }
}
