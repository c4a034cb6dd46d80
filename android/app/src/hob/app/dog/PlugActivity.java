package hob.app.dog;

import android.app.Activity;
import android.os.Bundle;
import hob.app.Core;

/**
 * Shows nothing. Android forgets a USB permission when the cable is pulled, unless an activity is
 * the device's default. With it, a dog that lost its link is stopped with no dialog to answer.
 */
public final class PlugActivity extends Activity {
    @Override
    protected void onCreate(Bundle saved) {
        super.onCreate(saved);
        Core.wake(this);
        finish();
    }
}
