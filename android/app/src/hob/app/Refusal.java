package hob.app;

/** Why a request failed: a sentence that names the cause and the next step. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    public Refusal(String sentence) {
        super(sentence);
    }

    /** Android forbids it, for want of a permission. */
    public static Refusal denied(String sentence) {
        return new Refusal("denied: " + sentence);
    }

    /** The hardware, the service or the app is not there. */
    public static Refusal missing(String sentence) {
        return new Refusal("missing: " + sentence);
    }
}
