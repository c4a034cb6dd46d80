package hob.screen;

/** A window that the person can touch. */
public abstract class Window {
    public int id;
    public CharSequence title;
    public Box bounds;
    /** An app's, and not the system's or a keyboard. */
    public boolean application;
    public boolean keyboard;
    public boolean active;
    public boolean focused;

    /** Asks the app. Null if it gives none. */
    public abstract Element root();
}
