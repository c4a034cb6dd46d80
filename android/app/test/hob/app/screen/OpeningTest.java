package hob.app.screen;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import hob.app.Command;
import org.junit.Test;
import org.robolectric.shadows.ShadowPackageManager;

public final class OpeningTest extends OnGlass {
    private static final String SETTINGS = "com.android.settings";

    @Test
    public void anAppIsFoundByItsLabelOrItsPackagesLastWord() throws Exception {
        ShadowPackageManager packages = shadowOf(context.getPackageManager());
        ComponentName icon = new ComponentName(SETTINGS, SETTINGS + ".Main");
        ActivityInfo activity = packages.addActivityIfNotPresent(icon);
        IntentFilter launcher = new IntentFilter(Intent.ACTION_MAIN);

        activity.nonLocalizedLabel = "设置";
        packages.addOrUpdateActivity(activity);
        launcher.addCategory(Intent.CATEGORY_LAUNCHER);
        packages.addIntentFilterForActivity(icon, launcher);
        assertHas(call("list_installed_apps").toString(), "\"设置\"");

        Command launch = begin("call", "launch_app", "{\"label\": \"Settings\"}");
        assertEquals(icon, started().getComponent());
        label(glass.open(SETTINGS), "Wi-Fi");
        assertHas(launch.output(), SETTINGS);
    }

    @Test
    public void anAddressReachesOnlyWhatALinkCould() throws Exception {
        call("open_url", "url", "HTTPS://example.org/a?b=c#d");

        Intent view = started();
        assertEquals(Intent.ACTION_VIEW, view.getAction());
        assertEquals("https://example.org/a?b=c#d", view.getDataString());
        assertTrue(view.hasCategory(Intent.CATEGORY_BROWSABLE));
    }

    private Intent started() {
        return await("an activity", () -> shadowOf(context).getNextStartedActivity());
    }
}
