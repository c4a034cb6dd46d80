// Teaching the wake phrase. Hob listens at its own microphone: the browser never has the sound.
import { fill, h } from "../dom.js";
import { HobError, on, request } from "../hob.js";
import { icon } from "../icons.js";
import { portrait } from "../portrait.js";
import { state } from "../state.js";
import { attempt, button, heading, messageOf, sheet } from "../ui.js";
import { _ } from "../words.js";

/** @typedef {import("../dom.js").Child} Child */

const TAKES = 3;
const MOST_SLIPS = 3;
const BARS = 32;

/** The last two seconds of the microphone's level. */
function levelMeter() {
  const bars = Array.from({ length: BARS }, () => h("span"));
  const element = h("div", { class: "level", role: "meter", "aria-label": _("Sound level") }, bars);
  let levels = bars.map(() => 0);

  /** @param {number} level From 0 to 1. */
  function add(level) {
    levels = [...levels.slice(1), level];
    bars.forEach((bar, i) => bar.style.setProperty("--level", String(levels[i])));
    element.setAttribute("aria-valuenow", String(Math.round(100 * level)));
  }

  function clear() {
    levels.fill(0);
    add(0);
  }

  return { element, add, clear };
}

/** @param {number} done */
function steps(done) {
  return Array.from({ length: TAKES }, (_step, i) =>
    h("span", { class: i < done ? "done" : i === done && "now" }, i < done ? icon("tick") : i + 1),
  );
}

/**
 * The whole lesson, for this view and for the first-run guide.
 * @returns {{element: HTMLElement, show: () => Promise<void>, hide: () => void}}
 *   `hide` lets go of the microphone.
 */
export function wakeTeacher() {
  const face = h("div");
  const words = h("div", { class: "words", role: "status" });
  const progress = h("div", { class: "steps", "aria-hidden": "true" });
  const meter = levelMeter();
  const verdict = h("p", { class: "banner", role: "alert" });
  const actions = h("div", { class: "row" });
  const parts = [face, words, progress, meter.element, verdict, actions];
  const element = h("div", { class: "wake-teacher panel", tabindex: -1 }, parts);
  /** @type {AbortController | undefined} */
  let lesson;

  /**
   * @param {string} mood
   * @param {Child} title
   * @param {Child} advice
   */
  function tell(mood, title, advice) {
    fill(face, portrait({ size: 96, mood }));
    fill(words, h("h2", {}, title), h("p", { class: "soft" }, advice));
  }

  /**
   * @param {Child} [message]
   * @param {string} [tone]
   */
  function judge(message, tone = "warn") {
    verdict.className = `banner ${tone}`;
    fill(verdict, message);
  }

  /** @param {HTMLElement[]} buttons */
  function offer(...buttons) {
    const hadFocus = actions.contains(document.activeElement);

    fill(actions, buttons);
    if (hadFocus) buttons[0].focus();
  }

  async function rest() {
    const { taught } = await request("wake.status");

    if (lesson) return;
    progress.hidden = meter.element.hidden = true;
    if (!taught) {
      tell(
        "curious",
        _("Give Hob a phrase of your own"),
        _("Choose three or four syllables, such as “Wake up, Hob”. You will say them three times."),
      );
      offer(
        button(_("Teach the phrase"), () => run(teach), { kind: "primary", icon: "microphone" }),
      );
      return;
    }
    tell(
      "happy",
      _("Hob knows your wake phrase."),
      _("Say it whenever Hob is running, and go straight on with what you want."),
    );
    offer(
      button(_("Try it"), () => run(trial), { kind: "primary", icon: "microphone" }),
      button(_("Teach it again"), () => run(teach)),
      button(_("Forget it"), forget, { kind: "danger" }),
    );
  }

  /**
   * Has the microphone until the work is done, has failed or is cancelled.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async function run(work) {
    const own = (lesson = new AbortController());

    judge();
    meter.clear();
    meter.element.hidden = false;
    on("voice.level", (sound) => sound.speaker === "person" && meter.add(sound.level), own.signal);
    offer(button(_("Cancel"), () => own.abort()));
    try {
      await work(own.signal);
    } catch (error) {
      judge(!own.signal.aborted && messageOf(error), "bad");
    }
    own.abort();
    lesson = undefined;
    await rest();
  }

  /**
   * The prompt waits until Hob has heard a little of the room.
   * @param {"take" | "try"} verb
   * @param {Child} prompt
   * @param {Child} advice
   * @param {AbortSignal} signal
   */
  async function listen(verb, prompt, advice, signal) {
    const listening = new AbortController();

    signal.throwIfAborted();
    tell("calm", _("One moment…"), advice);
    on("wake.take", () => tell("listening", prompt, advice), listening.signal);
    try {
      return await request("wake", { verb }, signal);
    } finally {
      listening.abort();
    }
  }

  /** @param {AbortSignal} signal */
  async function teach(signal) {
    const prompts = [_("Say your phrase"), _("Good. Say it again"), _("And once more")];
    const advice = _("Speak as you will later, from where you usually sit.");
    /** @type {unknown[]} */
    const takes = [];

    progress.hidden = false;
    for (let slips = 0; takes.length < TAKES;) {
      fill(progress, steps(takes.length));
      try {
        const prompt = verdict.hasChildNodes() ? _("Try that take again") : prompts[takes.length];

        takes.push((await listen("take", prompt, advice, signal)).take);
        judge();
      } catch (error) {
        const isSlip = error instanceof HobError && error.code === "refused";

        if (!isSlip || ++slips > MOST_SLIPS) throw error;
        judge(error.message);
      }
    }
    signal.throwIfAborted();
    await request("wake", { verb: "keep", takes });
  }

  /** @param {AbortSignal} signal */
  async function trial(signal) {
    const advice = _("This is only a trial: no conversation will follow.");
    const { woke, spoke } = await listen("try", _("Say your phrase"), advice, signal);

    if (woke) judge(_("That would wake Hob."), "good");
    else if (spoke) judge(_("That would not wake Hob. Try again, or teach the phrase anew."));
    else judge(_("Nothing was heard. Check the microphone in the sound settings."));
  }

  async function forget() {
    const submit = () => request("wake", { verb: "forget" });
    const title = _("Forget the wake phrase?");
    const outcome = state.android
      ? _("Hob will close the microphone, and listen only when you tap it.")
      : _(
          "Hob will close the microphone, and listen only when you click it or press your shortcut.",
        );

    if (
      await sheet({ title, action: _("Forget it"), kind: "danger", submit }, h("p", {}, outcome))
    ) {
      judge();
      element.focus();
    }
  }

  progress.hidden = meter.element.hidden = true;
  on("wake.change", () => element.isConnected && attempt(rest));
  return { element, show: rest, hide: () => lesson?.abort() };
}

/**
 * @param {Child} title
 * @param {Child} text
 */
function fact(title, text) {
  return h("div", {}, h("h3", {}, title), h("p", { class: "soft small" }, text));
}

/** @type {import("../router.js").View} */
export default {
  name: "wake",
  title: _("Wake phrase"),
  icon: "microphone",
  mount(root) {
    const teacher = wakeTeacher();

    root.append(
      heading(_("Wake phrase"), _("Call Hob with your voice, and keep your hands free.")),
      teacher.element,
      h(
        "div",
        { class: "facts" },
        fact(
          _("What works best"),
          _("Words that start no everyday sentence, said after a short pause."),
        ),
        fact(
          _("It stays here"),
          _(
            "The microphone stays open, but the phrase is matched on this device and no sound is kept.",
          ),
        ),
        fact(_("It is no password"), _("Anyone who says it much as you do can wake Hob.")),
      ),
    );
    return teacher;
  },
};
