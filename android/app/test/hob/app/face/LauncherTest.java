package hob.app.face;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.content.Intent;
import android.net.Uri;
import android.provider.Settings;
import android.view.View;
import android.view.ViewGroup;
import android.view.WindowManager;
import android.webkit.WebResourceRequest;
import android.webkit.WebView;
import hob.app.AppTest;
import hob.app.Core;
import hob.app.Json;
import hob.app.screen.MakingWayTest;
import hob.app.screen.ScreenService;
import hob.app.system.SystemPart;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.concurrent.FutureTask;
import org.json.JSONObject;
import org.junit.After;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.android.controller.ServiceController;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.shadows.ShadowSettings;
import org.robolectric.util.ReflectionHelpers;

@GraphicsMode(GraphicsMode.Mode.NATIVE)
@Config(qualifiers = "w360dp-h780dp-xhdpi")
public final class LauncherTest extends AppTest {
    private ActivityController<CardActivity> card;
    private ServiceController<ScreenService> screen;

    @After
    public void close() {
        if (card != null) {
            card.close();
        }
        if (screen != null) {
            screen.get().onUnbind(new Intent());
            screen.destroy();
        }
    }

    private void grantAll() {
        ShadowSettings.setCanDrawOverlays(true);
        screen = Robolectric.buildService(ScreenService.class).create();
        ReflectionHelpers.callInstanceMethod(screen.get(), "onServiceConnected");
    }

    private void tapIcon() {
        Intent icon = context.getPackageManager().getLaunchIntentForPackage("hob.app");

        card = Robolectric.buildActivity(CardActivity.class, icon.putExtra("view", "vault"));
        card.create().get().onNewIntent(icon);
        card.start().resume().visible();
    }

    private View content() {
        return card.get().<ViewGroup>findViewById(android.R.id.content).getChildAt(0);
    }

    private String address() {
        return await("the card's address", () -> content() instanceof WebView web
                ? shadowOf(web).getLastLoadedUrl() : null);
    }

    private void assertOpens(String view) {
        assertTrue(address(), address().matches(
                "http://127\\.0\\.0\\.1:\\d+/card/#" + view + "\\?code=.+"));
    }

    @Test
    public void iconOpensTheCardWhenAllIsGranted() throws Exception {
        grantAll();
        tapIcon();
        assertOpens("");
        assertNull(Overlays.find("Hob"));

        String first = address();
        WebView orphan = (WebView) content();
        killCore();
        assertTrue(shadowOf(orphan).wasDestroyCalled());
        await("a new sign-in", () -> !address().equals(first));
        card.pause().stop();
        Overlays.expect("Hob");
    }

    @Test
    @Config(sdk = 34)
    public void noOtherAppDrawsOverTheCard() {
        tapIcon();
        assertNotEquals(0, card.get().getWindow().getAttributes().privateFlags
                & WindowManager.LayoutParams.SYSTEM_FLAG_HIDE_NON_SYSTEM_OVERLAY_WINDOWS);
    }

    @Test
    public void iconOpensTheSelfCheckWithoutTheService() {
        ShadowSettings.setCanDrawOverlays(true);
        tapIcon();
        assertOpens("check");
    }

    @Test
    public void iconOpensTheSelfCheckWithoutTheOverlay() {
        grantAll();
        ShadowSettings.setCanDrawOverlays(false);
        tapIcon();
        assertOpens("check");
    }

    @Test
    public void iconOpensTheGuideInAFreshHome() {
        set("HOB_LLM_BASE_URL", null);
        tapIcon();
        assertOpens("welcome");
    }

    @Test
    public void iconSaysWhyTheCoreCannotStart() throws Exception {
        set("HOB_PORT", "nonsense");
        tapIcon();
        await("the excuse", () -> Overlays.labelled(content(), "Hob cannot open its card"));
        await("the core's own words", () -> {
            ArrayList<View> found = new ArrayList<>();

            content().findViewsWithText(found, "nonsense", View.FIND_VIEWS_WITH_TEXT);
            return !found.isEmpty();
        });
        Overlays.photograph("doorstep", card.get().getWindow().getDecorView());
        set("HOB_PORT", null);
        assertOpens("check");
    }

    @Test
    public void afterQuittingOnlyTheIconStartsHob() throws Exception {
        start();
        new SystemPart(context).hear("system.quit", null);
        hob("quit");
        await("the service's end", () -> shadowOf(service.get()).isStoppedBySelf());
        context.sendBroadcast(new Intent(Intent.ACTION_BOOT_COMPLETED));
        Core.deliver(context, "shade.changed", null);
        Overlays.pass(500);
        assertNull(shadowOf(context).getNextStartedService());
        assertEquals(0, cores().size());

        tapIcon();
        assertOpens("check");
    }

    @Test
    @Config(shadows = MakingWayTest.Task.class)
    public void backLeavesOnlyIfTheCardHasNoStepToTake() {
        tapIcon();
        address();
        for (String isUnhandled : new String[] {"false", "true"}) {
            card.get().onBackPressed();
            shadowOf((WebView) content()).getLastEvaluatedJavascriptCallback()
                    .onReceiveValue(isUnhandled);
            assertEquals(isUnhandled, "" + ((MakingWayTest.Task) shadowOf(card.get())).isBehind);
        }
    }

    @Test
    public void chooserAlwaysAnswersAndGivesOnlyContent() {
        Uri document = Uri.parse("content://documents/1");

        tapIcon();
        address();
        assertArrayEquals(new Uri[] {document}, choose(Activity.RESULT_OK, document));
        assertArrayEquals(new Uri[0], choose(Activity.RESULT_OK, Uri.parse("file:///keys.json")));
        assertNull(choose(Activity.RESULT_CANCELED, null));
    }

    private Uri[] choose(int result, Uri file) {
        WebView web = (WebView) content();
        ArrayList<Uri[]> answers = new ArrayList<>();

        shadowOf(web).getWebChromeClient().onShowFileChooser(web, answers::add,
                new OneFile());
        shadowOf(card.get()).receiveResult(
                shadowOf(card.get()).getNextStartedActivityForResult().intent, result,
                new Intent().setData(file));
        assertEquals(1, answers.size());
        return answers.get(0);
    }

    @Test
    public void fixOpensHobsOwnPageOfTheSettings() throws Exception {
        new Face(context).serve("face.settings",
                Json.of("action", Settings.ACTION_REQUEST_IGNORE_BATTERY_OPTIMIZATIONS), null);
        Intent screen = shadowOf(context).getNextStartedActivity();

        assertEquals(Settings.ACTION_REQUEST_IGNORE_BATTERY_OPTIMIZATIONS, screen.getAction());
        assertEquals("package:hob.app", screen.getDataString());
        assertNotEquals(0, screen.getFlags() & Intent.FLAG_ACTIVITY_NEW_TASK);
    }

    @Test
    public void fileIsSavedWhereThePersonSays() throws Exception {
        tapIcon();
        String icon = address().replaceAll("#.*", "icon.svg");
        Uri chosen = Uri.parse("content://documents/1");
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        FutureTask<JSONObject> saving =
                new FutureTask<>(() -> Face.latest().card.saver.save("icon.svg", icon));

        shadowOf(context.getContentResolver()).registerOutputStream(chosen, written);
        new Thread(saving).start();
        Intent chooser = await("the chooser", () ->
                shadowOf(card.get()).getNextStartedActivityForResult()).intent;
        assertEquals("icon.svg", chooser.getStringExtra(Intent.EXTRA_TITLE));
        shadowOf(card.get()).receiveResult(chooser, Activity.RESULT_OK,
                new Intent().setData(chosen));
        assertTrue(saving.get().getBoolean("saved"));
        assertTrue(written.toString().startsWith("<svg"));
    }

    @Test
    public void webViewReachesNoFileAndFollowsOnlyTappedLinks() {
        tapIcon();
        address();
        WebView web = (WebView) content();

        assertFalse(web.getSettings().getAllowFileAccess());
        assertTrue(isKeptFrom(web, "https://example.invalid/", false));
        assertTrue(isKeptFrom(web, "intent://x#Intent;end", true));
        assertNull(shadowOf(context).getNextStartedActivity());
        assertTrue(isKeptFrom(web, "https://example.invalid/", true));
        assertNotNull(shadowOf(context).getNextStartedActivity());
    }

    private static boolean isKeptFrom(WebView web, String address, boolean isTapped) {
        Object request = Proxy.newProxyInstance(WebView.class.getClassLoader(),
                new Class<?>[] {WebResourceRequest.class}, (self, method, arguments) ->
                        method.getName().equals("getUrl") ? Uri.parse(address)
                        : isTapped || method.getName().equals("isForMainFrame"));

        return web.getWebViewClient().shouldOverrideUrlLoading(web, (WebResourceRequest) request);
    }
}
