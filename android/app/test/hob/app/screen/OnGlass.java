package hob.app.screen;

import static org.junit.Assert.assertTrue;

import android.content.ComponentName;
import android.os.Build;
import android.provider.Settings;
import android.text.InputType;
import android.widget.Button;
import android.widget.EditText;
import android.widget.TextView;
import hob.app.AppTest;
import hob.app.screen.Glass.Pane;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.json.JSONException;
import org.junit.After;
import org.junit.Before;
import org.robolectric.Robolectric;
import org.robolectric.android.controller.ServiceController;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.GraphicsMode;

/** The service is on, and an app is in front. */
@Config(qualifiers = "w360dp-h800dp-xxhdpi", shadows = {
    Shadows.Node.class, Shadows.Window.class, Shadows.Service.class, Shadows.Picture.class})
@GraphicsMode(GraphicsMode.Mode.NATIVE)
public abstract class OnGlass extends AppTest {
    static final String NOTES = "org.example.notes";
    static final int ROW = 200;

    Glass glass;
    Pane app;
    ServiceController<ScreenService> screen;
    final List<String> pressed = new ArrayList<>();
    boolean hasSessions = Build.VERSION.SDK_INT >= 33;

    @Before
    public final void switchOn() {
        glass = new Glass();
        app = glass.open(NOTES);
        label(app, "Notes");
        start();
        setting(Settings.Secure.ENABLED_ACCESSIBILITY_SERVICES,
                new ComponentName(context, ScreenService.class).flattenToString());
        bind();
    }

    @After
    public final void unbind() {
        if (screen != null) {
            screen.get().onUnbind(null);
            screen.destroy();
            screen = null;
        }
    }

    final void bind() {
        screen = Robolectric.buildService(ScreenService.class).create();
        if (Build.VERSION.SDK_INT >= 33) {
            Session.offer(screen.get());
        }
        screen.get().onServiceConnected();
    }

    final void setting(String name, String value) {
        Settings.Secure.putString(context.getContentResolver(), name, value);
    }

    final String setting(String name) {
        return Settings.Secure.getString(context.getContentResolver(), name);
    }

    final TextView label(String text) {
        TextView label = new TextView(glass.context);

        label.setText(text);
        return label;
    }

    final TextView label(Pane pane, String text) {
        return pane.add(label(text), ROW);
    }

    final Button button(String text) {
        Button button = new Button(glass.context);

        button.setAllCaps(false);
        button.setText(text);
        button.setOnClickListener(view -> pressed.add(text));
        button.setOnLongClickListener(view -> pressed.add("held " + text));
        return button;
    }

    final EditText field(String hint, int variation) {
        EditText field = app.add(new EditText(glass.context), ROW);

        field.setHint(hint);
        field.setInputType(InputType.TYPE_CLASS_TEXT | variation);
        field.setOnFocusChangeListener((view, focused) -> {
            if (focused && hasSessions) {
                Session.begin(screen.get(), field, app.app);
            }
        });
        return field;
    }

    final String look() throws JSONException {
        return call("get_screen_element").toString().replace("\\n", "\n");
    }

    static String eid(String outline, String label) {
        Matcher line = Pattern.compile("(e\\d+)\\*?\\|\\w+\\|" + Pattern.quote(label))
                .matcher(outline);

        assertTrue(outline, line.find());
        return line.group(1);
    }

    final String find(String label) throws JSONException {
        return eid(look(), label);
    }

    static void assertHas(String text, String part) {
        assertTrue(text, text.contains(part));
    }
}
