package hob.app.face;

import android.content.ClipData;
import android.content.Intent;
import android.graphics.Color;
import android.net.Uri;
import android.webkit.RenderProcessGoneDetail;
import android.webkit.ValueCallback;
import android.webkit.WebChromeClient;
import android.webkit.WebResourceError;
import android.webkit.WebResourceRequest;
import android.webkit.WebSettings;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import hob.app.Json;
import hob.app.device.Activities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shows the card and nothing else. It has no bridge: a page's cage would share it. */
final class CardView extends WebView {
    private static final int OLDEST_CHROME = 93;
    private static final List<String> OUTSIDE_SCHEMES = Arrays.asList("http", "https", "mailto");

    private final CardActivity activity;
    /** Such as "http://127.0.0.1:9008/card/". */
    private String home;

    CardView(CardActivity activity) {
        super(activity);
        this.activity = activity;

        WebSettings settings = getSettings();
        settings.setJavaScriptEnabled(true);
        settings.setDomStorageEnabled(true);
        settings.setAllowFileAccess(false);
        settings.setAllowContentAccess(false);
        settings.setGeolocationEnabled(false);
        settings.setCacheMode(WebSettings.LOAD_NO_CACHE);
        setBackgroundColor(Color.TRANSPARENT);
        setWebViewClient(new Warden());
        setWebChromeClient(new Chooser());
    }

    /** A phone that has never updated its WebView has one that cannot parse the card. */
    boolean isTooOld() {
        Matcher version = Pattern.compile("Chrome/(\\d{1,4})\\.")
                .matcher(getSettings().getUserAgentString());

        return version.find() && Integer.parseInt(version.group(1)) < OLDEST_CHROME;
    }

    /** A card that is only signed in again keeps its view, and what was typed. */
    void open(String address, boolean stays) {
        if (stays && isHome(address)) {
            return;
        }
        home = address.substring(0, address.indexOf('#'));
        loadUrl(address);
    }

    /** {@code heard} may be null. It is given "false" if the card has acted on the event. */
    void dispatch(String event, ValueCallback<String> heard) {
        evaluateJavascript("dispatchEvent(new Event('" + event + "', {cancelable: true}))", heard);
    }

    private boolean isHome(String address) {
        return home != null && address.startsWith(home);
    }

    private final class Warden extends WebViewClient {
        @Override
        public boolean shouldOverrideUrlLoading(WebView view, WebResourceRequest request) {
            Uri address = request.getUrl();

            if (!request.isForMainFrame()) {
                return !isHome(address.toString()) && !"about".equals(address.getScheme());
            }
            if ("127.0.0.1".equals(address.getHost()) && !request.hasGesture()) {
                /* The card follows Hob to another port, but only Hob is believed about which. */
                CardLine.say(Json.of("op", "lost"));
            } else if (request.hasGesture() && OUTSIDE_SCHEMES.contains(address.getScheme())) {
                Activities.offer(activity, new Intent(Intent.ACTION_VIEW, address)
                        .addCategory(Intent.CATEGORY_BROWSABLE));
            }
            return true;
        }

        @Override
        public void onReceivedError(WebView view, WebResourceRequest request,
                WebResourceError error) {
            if (request.isForMainFrame()) {
                post(new Runnable() {
                    @Override
                    public void run() {
                        activity.lose(false);
                    }
                });
            }
        }

        /** Unless this is handled, Android ends the whole app, and the core with it. */
        @Override
        public boolean onRenderProcessGone(WebView view, RenderProcessGoneDetail detail) {
            activity.lose(true);
            return true;
        }
    }

    private final class Chooser extends WebChromeClient {
        /** Of any type: Android knows no endings, and calls a CSV file by several names. */
        @Override
        public boolean onShowFileChooser(WebView view, final ValueCallback<Uri[]> done,
                FileChooserParams wanted) {
            Intent chooser = new Intent(Intent.ACTION_GET_CONTENT).setType("*/*")
                    .addCategory(Intent.CATEGORY_OPENABLE)
                    .putExtra(Intent.EXTRA_ALLOW_MULTIPLE,
                            wanted.getMode() == FileChooserParams.MODE_OPEN_MULTIPLE);

            activity.choose(chooser, new ValueCallback<Intent>() {
                @Override
                public void onReceiveValue(Intent choice) {
                    done.onReceiveValue(choice == null ? null : filesOf(choice));
                }
            });
            return true;
        }
    }

    /** Another app could answer with a file: address of Hob's own. */
    private static Uri[] filesOf(Intent choice) {
        ClipData several = choice.getClipData();
        List<Uri> files = new ArrayList<>();

        for (int i = 0; i < (several == null ? 1 : several.getItemCount()); i++) {
            Uri file = several == null ? choice.getData() : several.getItemAt(i).getUri();

            if (file != null && "content".equals(file.getScheme())) {
                files.add(file);
            }
        }
        return files.toArray(new Uri[0]);
    }
}
