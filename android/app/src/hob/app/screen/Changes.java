package hob.app.screen;

import hob.screen.RealClock;
import hob.screen.Settler;

/** What the service's events have told, for the threads that wait for them. */
final class Changes {
    final RealClock clock = new RealClock();
    final Settler settler = new Settler(clock);

    private long ofScreen;
    private long ofWindows;

    synchronized void screenChanged() {
        ofScreen++;
        settler.changed();
    }

    synchronized void windowsChanged() {
        ofWindows++;
        notifyAll();
    }

    /** Differs once anything on the screen has changed. */
    synchronized long stamp() {
        return ofScreen;
    }

    /** Returns the count of the changes of window, as soon as it is not {@code known}. */
    synchronized long awaitWindows(long known) throws InterruptedException {
        while (ofWindows == known) {
            wait();
        }
        return ofWindows;
    }
}
