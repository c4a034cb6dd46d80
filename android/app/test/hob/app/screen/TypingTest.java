package hob.app.screen;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assume.assumeTrue;
import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.content.Intent;
import android.provider.Settings;
import android.text.InputFilter;
import android.text.InputType;
import android.view.KeyEvent;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputMethodInfo;
import android.view.inputmethod.InputMethodManager;
import android.widget.EditText;
import java.util.ArrayList;
import java.util.List;
import org.json.JSONObject;
import org.junit.Test;

public final class TypingTest extends OnGlass {
    private static final String OWN_KEYBOARD = "org.example.keys/.Keys";
    private static final String SECRET = "Kx7qPlum&Vz93";

    private final List<String> heard = new ArrayList<>();
    private int delivered;

    private JSONObject type(String label, String text, boolean append) throws Exception {
        return call("type_text", "eid", find(label), "text", text, "append", append);
    }

    private boolean isBorrowed() {
        return !OWN_KEYBOARD.equals(setting(Settings.Secure.DEFAULT_INPUT_METHOD));
    }

    /** As ADBKeyboard does, which hears nothing unless it is the keyboard in use. */
    private void deliver(EditText field) {
        List<Intent> sent = shadowOf(context).getBroadcastIntents();

        for (; delivered < sent.size(); delivered++) {
            Intent intent = sent.get(delivered);

            if ("com.android.adbkeyboard".equals(intent.getPackage()) && isBorrowed()) {
                hear(field, intent);
            }
        }
        Glass.MAIN.postDelayed(() -> deliver(field), 10);
    }

    private void hear(EditText field, Intent intent) {
        heard.add(intent.getAction());
        if (intent.getAction().equals("ADB_CLEAR_TEXT")) {
            field.setText("");
        } else if (intent.hasExtra("msg")) {
            field.onCreateInputConnection(new EditorInfo())
                    .commitText(intent.getStringExtra("msg"), 1);
        } else {
            String[] pair = intent.getStringExtra("mcode").split(",");

            field.dispatchKeyEvent(new KeyEvent(0, 0, KeyEvent.ACTION_DOWN,
                    Integer.parseInt(pair[1]), 0, Integer.parseInt(pair[0])));
        }
    }

    /** A field that only ADBKeyboard reaches. */
    private EditText stubborn(String hint, int variation) {
        EditText field = field(hint, variation);
        var keyboards = shadowOf(context.getSystemService(InputMethodManager.class));
        List<InputMethodInfo> spare = List.of(new InputMethodInfo("com.android.adbkeyboard",
                "com.android.adbkeyboard.AdbIME", "ADB Keyboard", null));

        hasSessions = false;
        glass.ignoresSetText = true;
        keyboards.setInputMethodInfoList(spare);
        keyboards.setEnabledInputMethodInfoList(spare);
        setting(Settings.Secure.DEFAULT_INPUT_METHOD, OWN_KEYBOARD);
        deliver(field);
        return field;
    }

    @Test
    public void firstRouteReplacesAppendsAndSubmits() throws Exception {
        EditText search = field("Search", 0);
        String route = hasSessions ? "input_method" : "set_text";

        search.setText("old words");
        search.setImeOptions(EditorInfo.IME_ACTION_SEARCH);
        search.setOnEditorActionListener((view, action, key) -> pressed.add("search"));
        assertEquals(route, type("Search", "新的", false).getString("via"));
        search.setSelection(0);
        assertEquals("新的 words", type("Search", " words", true).getString("text"));
        call("submit_input");
        assertEquals(List.of("search"), pressed);
        type("Search", "", false);
        assertEquals("", search.getText().toString());
    }

    @Test
    public void textThatWasChangedIsNotTypedAgain() throws Exception {
        EditText code = field("Code", 0);

        code.setFilters(new InputFilter[] {new InputFilter.LengthFilter(4)});
        assertHas(refusal("type_text", "eid", find("Code"), "text", "123456"), "typed only once");
        assertEquals("1234", code.getText().toString());
    }

    @Test
    public void sessionOfAnotherFieldIsNotUsed() throws Exception {
        assumeTrue(hasSessions);
        EditText name = field("Name", 0);
        EditText city = field("City", 0);

        type("Name", "Ada", false);
        hasSessions = false;
        assertEquals("set_text", type("City", "Bath", false).getString("via"));
        assertEquals("Ada Bath", name.getText() + " " + city.getText());
    }

    @Test
    public void keysNeedAnInputMethod() throws Exception {
        EditText title = field("Title", 0);

        type("Title", "abc", false);
        if (hasSessions) {
            call("press_keys", "keys", "BackSpace");
            assertEquals("ab", title.getText().toString());
        } else {
            assertHas(refusal("press_keys", "keys", "BackSpace"), "only Enter");
        }
    }

    @Test
    public void adbKeyboardIsBorrowedLastAndGivenBack() throws Exception {
        EditText code = stubborn("Editor", 0);

        code.setText("old");
        assertHas(refusal("type_text", "eid", find("Editor"), "text", "new"), "nothing was typed");

        shadowOf(context).grantPermissions(Manifest.permission.WRITE_SECURE_SETTINGS);
        assertEquals("adb_keyboard", type("Editor", "新", false).getString("via"));
        code.setSelection(0);
        type("Editor", "ly", true);
        call("press_keys", "keys", "BackSpace");
        assertEquals("新l", code.getText().toString());
        assertEquals(OWN_KEYBOARD, setting(Settings.Secure.DEFAULT_INPUT_METHOD));
    }

    @Test
    public void keyboardIsGivenBackIfTheCoreDies() throws Exception {
        stubborn("Editor", 0).requestFocus();
        shadowOf(context).grantPermissions(Manifest.permission.WRITE_SECURE_SETTINGS);
        look();

        begin("call", "type_text", "{\"text\": \"new\"}");
        await("the loan", this::isBorrowed);
        killCore();
        assertEquals(OWN_KEYBOARD, setting(Settings.Secure.DEFAULT_INPUT_METHOD));
    }

    @Test
    public void secretIsTypedButNeverShown() throws Exception {
        EditText password = field("Password", InputType.TYPE_TEXT_VARIATION_PASSWORD);
        String result = type("Password", SECRET, false) + look();

        assertEquals(SECRET, password.getText().toString());
        assertFalse(result, result.contains("Plum") || log().contains("Plum"));
    }

    @Test
    public void secretNeverGoesToAdbKeyboard() throws Exception {
        stubborn("Pin", InputType.TYPE_TEXT_VARIATION_PASSWORD);
        shadowOf(context).grantPermissions(Manifest.permission.WRITE_SECURE_SETTINGS);
        assertHas(refusal("type_text", "eid", find("Pin"), "text", SECRET), "for a secret");
        assertHas(refusal("press_keys", "keys", "1"), "for a password");
        assertEquals(List.of(), heard);
    }
}
