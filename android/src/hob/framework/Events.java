package hob.framework;

import android.app.Notification;
import android.os.Parcelable;
import android.text.TextUtils;
import android.view.accessibility.AccessibilityEvent;
import hob.screen.Notice;
import hob.screen.Notices;
import hob.screen.Settler;

/** Sorts accessibility events into changes of the screen and notices. */
public final class Events {
    /** Not clicks: one is reported at once, long before the screen that it opens. */
    private static final int CHANGES = AccessibilityEvent.TYPE_WINDOW_STATE_CHANGED
            | AccessibilityEvent.TYPE_WINDOW_CONTENT_CHANGED
            | AccessibilityEvent.TYPE_WINDOWS_CHANGED
            | AccessibilityEvent.TYPE_VIEW_SCROLLED
            | AccessibilityEvent.TYPE_VIEW_FOCUSED
            | AccessibilityEvent.TYPE_VIEW_SELECTED
            | AccessibilityEvent.TYPE_VIEW_TEXT_CHANGED;

    private final Settler settler;
    private final Notices notices;

    public Events(Settler settler, Notices notices) {
        this.settler = settler;
        this.notices = notices;
    }

    public static boolean isChange(AccessibilityEvent event) {
        return (event.getEventType() & CHANGES) != 0;
    }

    public void take(AccessibilityEvent event) {
        if (isChange(event)) {
            settler.changed();
        } else if (event.getEventType() == AccessibilityEvent.TYPE_NOTIFICATION_STATE_CHANGED) {
            notices.add(noticeOf(event));
        }
    }

    private static Notice noticeOf(AccessibilityEvent event) {
        Parcelable data = event.getParcelableData();
        Notice notice = new Notice();

        notice.packageName = String.valueOf(event.getPackageName());
        notice.when = System.currentTimeMillis();
        notice.text = TextUtils.join(" ", event.getText());
        notice.toast = !(data instanceof Notification);
        if (!notice.toast) {
            describe((Notification) data, notice);
        }
        return notice;
    }

    private static void describe(Notification notification, Notice notice) {
        notice.ongoing = (notification.flags & Notification.FLAG_ONGOING_EVENT) != 0;
        notice.groupSummary = (notification.flags & Notification.FLAG_GROUP_SUMMARY) != 0;
        notice.category = notification.category;
        try {
            notice.title = notification.extras.getCharSequence(Notification.EXTRA_TITLE);
            notice.text = notification.extras.getCharSequence(Notification.EXTRA_BIG_TEXT,
                    notification.extras.getCharSequence(Notification.EXTRA_TEXT, notice.text));
        } catch (RuntimeException unreadable) {
            // Extras that hold a class of the app's own cannot be unpacked. The ticker stands.
        }
    }
}
