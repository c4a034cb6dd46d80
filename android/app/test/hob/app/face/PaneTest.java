package hob.app.face;

import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;

import android.content.Context;
import android.graphics.Rect;
import android.view.InputQueue;
import android.view.PendingInsetsController;
import android.view.SurfaceHolder;
import android.view.View;
import android.view.WindowManager;
import com.android.internal.view.RootViewSurfaceTaker;
import hob.app.AppTest;
import org.junit.Test;

public final class PaneTest extends AppTest {
    @Test
    public void anOverlayThatWasRefusedShowsLater() {
        Unwelcome view = new Unwelcome(context);
        Pane pane = new Pane("Unwelcome", Pane.Kind.SIGN, view);

        pane.put(new Rect(0, 0, 9, 9), 0);
        assertNull(Overlays.find("Unwelcome"));
        view.isRefused = false;
        pane.put(new Rect(0, 0, 9, 9), 0);
        assertSame(view, Overlays.find("Unwelcome"));
        pane.put(null, 0);
    }

    /** Throws from within ViewRootImpl.setView, as the window manager's refusal does. */
    private static final class Unwelcome extends View implements RootViewSurfaceTaker {
        private boolean isRefused = true;

        Unwelcome(Context context) {
            super(context);
        }

        @Override
        public SurfaceHolder.Callback2 willYouTakeTheSurface() {
            if (isRefused) {
                throw new WindowManager.BadTokenException();
            }
            return null;
        }

        @Override
        public InputQueue.Callback willYouTakeTheInputQueue() {
            return null;
        }

        @Override
        public PendingInsetsController providePendingInsetsController() {
            return null;
        }

        @Override
        public void setSurfaceType(int type) {
        }

        @Override
        public void setSurfaceFormat(int format) {
        }

        @Override
        public void setSurfaceKeepScreenOn(boolean keepsOn) {
        }

        @Override
        public void onRootViewScrollYChanged(int scrollY) {
        }
    }
}
