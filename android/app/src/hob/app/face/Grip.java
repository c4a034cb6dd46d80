package hob.app.face;

import android.view.MotionEvent;
import android.view.View;
import android.view.ViewConfiguration;

/** Tells a finger's gestures on the ball apart, by the rules of src/ball/touch.c. */
final class Grip implements View.OnTouchListener, Runnable {
    /** What is neither a click nor a long click of the view. */
    interface Listener {
        void stop();

        /** In pixels from where the finger came down. */
        void drag(int dx, int dy);

        void drop();

        /** In the place of a drop: -1 or 1. */
        void flick(int step);
    }

    private enum State { UP, DOWN, DRAGGING, SPENT }

    private static final int TAP_GAP_MS = 320;
    private static final int LONG_PRESS_MS = 550;
    private static final int FLICK_MS = 250;
    private static final int SHORTEST_FLICK_DP = 24;
    private static final int LONGEST_FLICK_DP = 200;

    private final View ball;
    private final Listener listener;
    private State state = State.UP;
    private int taps;
    private float downX;
    private float downY;

    Grip(View ball, Listener listener) {
        this.ball = ball;
        this.listener = listener;
    }

    @Override
    public boolean onTouch(View view, MotionEvent event) {
        float dx = event.getRawX() - downX;
        float dy = event.getRawY() - downY;

        switch (event.getActionMasked()) {
            case MotionEvent.ACTION_DOWN:
                downX = event.getRawX();
                downY = event.getRawY();
                enter(State.DOWN, LONG_PRESS_MS);
                break;
            case MotionEvent.ACTION_MOVE:
                move(dx, dy);
                break;
            case MotionEvent.ACTION_UP:
                release(dx, dy, event.getEventTime() - event.getDownTime());
                break;
            case MotionEvent.ACTION_CANCEL:
                cancel();
                break;
            default:
                break;
        }
        return true;
    }

    private void enter(State next, int patienceMs) {
        state = next;
        ball.removeCallbacks(this);
        ball.postDelayed(this, patienceMs);
    }

    private void move(float dx, float dy) {
        int slop = ViewConfiguration.get(ball.getContext()).getScaledTouchSlop();

        if (state == State.DRAGGING || (state == State.DOWN && Math.hypot(dx, dy) > slop)) {
            state = State.DRAGGING;
            taps = 0;
            listener.drag(Math.round(dx), Math.round(dy));
        }
    }

    private void release(float dx, float dy, long heldMs) {
        float across = Math.abs(dx) / ball.getResources().getDisplayMetrics().density;
        boolean isFlick = heldMs <= FLICK_MS && Math.abs(dx) >= 2 * Math.abs(dy)
                && across >= SHORTEST_FLICK_DP && across <= LONGEST_FLICK_DP;

        if (state == State.DRAGGING && isFlick) {
            listener.flick(dx < 0 ? 1 : -1);
        } else if (state == State.DRAGGING) {
            listener.drop();
        } else if (state == State.DOWN && ++taps == 3) {
            listener.stop();
        }
        enter(State.UP, TAP_GAP_MS);
    }

    /** A gesture of Hob's own cuts the person's short. Their taps so far count towards a stop. */
    private void cancel() {
        if (state == State.DRAGGING) {
            listener.drop();
        } else if (state == State.DOWN && ++taps == 3) {
            listener.stop();
        }
        enter(State.SPENT, TAP_GAP_MS);
    }

    /** Nothing has happened for a while. Whoever hammers on the ball never wants it to listen. */
    @Override
    public void run() {
        if (state == State.DOWN) {
            state = State.SPENT;
            ball.performLongClick();
        } else if (state == State.UP && (taps == 1 || taps == 2)) {
            ball.performClick();
        }
        taps = 0;
    }
}
