package hob.app.link;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import android.app.Notification;
import android.hardware.biometrics.BiometricManager.Authenticators;
import android.hardware.biometrics.BiometricPrompt;
import hob.app.Command;
import hob.app.Json;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.junit.Test;

public class ApprovalTest extends Pocket {
    private static final String APPROVAL = "needs your approval";

    private int waitingOnComputer() throws JSONException {
        return new JSONArray(onComputer("", "approvals", "--json").output()).length();
    }

    @Test
    public void anApprovalWaitsForTheLock() throws Exception {
        startJoined();
        Command agent = agentRuns("npm publish");
        Notification asking = notification(APPROVAL);
        assertEquals(List.of("Deny", "Allow"), labelsOf(asking));

        press(asking, "Allow");
        Sensor sensor = lockPrompt();
        assertEquals("Bash: npm publish", sensor.prompt.getDescription());
        assertEquals(Authenticators.BIOMETRIC_STRONG | Authenticators.DEVICE_CREDENTIAL,
                sensor.prompt.getAllowedAuthenticators());
        sensor.callback.onAuthenticationFailed();
        assertEquals(1, waitingOnComputer());
        sensor.callback.onAuthenticationError(BiometricPrompt.BIOMETRIC_ERROR_LOCKOUT, "Too many");
        awaitToast("Too many");
        awaitEmptyStage();

        press(asking, "Allow");
        sensor = lockPrompt();
        pressHome();
        assertTrue(sensor.cancel.isCanceled());
        sensor.accept();
        assertEquals(1, waitingOnComputer());

        press(asking, "Allow");
        lockPrompt().accept();
        assertTrue(outcome(agent).contains("\"allow\""));
        until("the notification to go", () -> posted(APPROVAL) == null);
        assertTrue(hob("log").contains("with the screen lock"));
    }

    @Test
    public void withNoLockItCanOnlyBeDenied() throws Exception {
        setLock(false);
        startJoined();
        Command agent = agentRuns("npm publish");

        press(notification(APPROVAL), "Allow");
        awaitToast("no screen lock");
        awaitEmptyStage();
        assertEquals(1, waitingOnComputer());

        press(notification(APPROVAL), "Deny");
        assertTrue(outcome(agent).contains("\"deny\""));
        assertEquals(List.of(), Sensor.ASKED);
    }

    @Test
    public void theLockScreenHidesTheCommand() throws Exception {
        startJoined();
        setAsleep(true);
        Command agent = agentRuns("psql payroll");
        Notification locked = notification(APPROVAL);
        assertFalse(wordsOf(locked).contains("payroll"));
        assertEquals(List.of("Deny"), labelsOf(locked));

        setAsleep(false);
        Notification open = posted(APPROVAL);
        assertTrue(wordsOf(open).contains("payroll"));
        assertEquals(Notification.VISIBILITY_PRIVATE, open.visibility);
        assertFalse(wordsOf(open.publicVersion).contains("payroll"));

        setAsleep(true);
        assertFalse(wordsOf(posted(APPROVAL)).contains("payroll"));
        press(posted(APPROVAL), "Deny");
        assertTrue(outcome(agent).contains("\"deny\""));
    }

    @Test
    public void anAnswerIsForTheRequestThatWasShown() throws Exception {
        startJoined();
        Command first = agentRuns("npm test");
        Notification stale = notification(APPROVAL);
        press(stale, "Allow");
        Sensor sensor = lockPrompt();

        first.process.destroy();
        until("the prompt to be taken away", sensor.cancel::isCanceled);
        awaitEmptyStage();
        assertNull(posted(APPROVAL));
        agentRuns("npm test");
        notification(APPROVAL);
        sensor.accept();
        press(stale, "Allow");
        awaitToast("no longer waits");
        awaitEmptyStage();
        assertEquals(1, waitingOnComputer());
        assertEquals(List.of(), Sensor.ASKED);
    }

    @Test
    public void anAgentsQuestionTakesTheLock() throws Exception {
        startJoined();
        Command agent = agentAsks("AskUserQuestion", Json.of("questions", new JSONArray(
                "[{question: 'Which branch?', options: [{label: main}, {label: next}]}]")));

        press(notification("asks"), "next");
        Sensor sensor = lockPrompt();
        assertTrue(sensor.prompt.getSubtitle().toString().startsWith("next"));
        sensor.accept();
        assertTrue(outcome(agent).contains("\"Which branch?\":\"next\""));
    }

    @Test
    public void hobsOwnQuestionIsAnsweredAtOnceAndEndsWithTheCore() throws Exception {
        start();
        Command asking = begin("call", "ask_user", "{\"question\": \"Window seat?\"}");
        press(notification("Hob says"), "No");
        assertTrue(outcome(asking).contains("\"No\""));
        until("the notification to go", () -> posted("Hob says") == null);

        begin("call", "ask_user", "{\"question\": \"Aisle?\"}");
        notification("Hob says");
        killCore();
        assertNull(posted("Hob says"));
    }
}
