// What the first-run guide says and offers, step by step.
import { fill, h } from "../dom.js";
import { on, request } from "../hob.js";
import { icon } from "../icons.js";
import { portrait } from "../portrait.js";
import { state } from "../state.js";
import { attempt } from "../ui.js";
import { _ } from "../words.js";
import { actionButton } from "./findings.js";
import { modelPicker, modelTest } from "./model.js";
import { segments, wordFor } from "./settings-controls.js";
import { wakeTeacher } from "./wake.js";
import { grants, hubOffer, speechChoice } from "./welcome-android.js";

/** @typedef {import("../words.js").Words} Words */

/**
 * @typedef {object} Step
 * @property {HTMLElement} [picture]
 * @property {Words} title
 * @property {Words} blurb
 * @property {import("../dom.js").Child} body
 * @property {() => unknown} [show]
 * @property {() => void} [hide]
 * @property {() => Promise<boolean>} [leave] Whether the guide may go on.
 */

/** @type {Record<string, Words>} */
const MANNERS = {
  hob: _("Plain and steady"),
  ember: _("Quick and eager"),
  moss: _("Calm and gentle"),
  pebble: _("Spare and deadpan"),
  wisp: _("Light and curious"),
  magpie: _("Chatty and a little cheeky"),
};

/**
 * Keeps a control in step with one of the settings that `state` has.
 * @param {"lang" | "theme" | "ball" | "mute"} key
 * @param {(value: string) => void} select
 * @returns {(value: string) => Promise<void>} Changes it.
 */
function bind(key, select) {
  const current = () => (key === "mute" ? (state.mute ? "on" : "off") : state[key]);
  let shown = "";
  const follow = () => select((shown = current()));

  // Other news must not take back a choice that is still on its way.
  on("state", () => current() === shown || follow());
  queueMicrotask(follow);
  return (value) =>
    attempt(() =>
      request("settings.set", { key, value }).catch((error) => {
        follow();
        throw error;
      }),
    );
}

/**
 * @param {"lang" | "theme" | "mute"} key
 * @param {Words} label
 * @param {string[]} values
 */
function choice(key, label, values) {
  const change = bind(key, (value) => control.select(value));
  const control = segments(key, values, change, { "aria-label": label });

  return h("li", {}, h("span", { class: "grow" }, label), control.element);
}

/**
 * @param {import("../icons.js").IconName} name
 * @param {Words} title
 * @param {Words} text
 */
function point(name, title, text) {
  return h(
    "li",
    {},
    h("span", { class: "badge" }, icon(name)),
    h("div", { class: "grow" }, h("strong", {}, title), h("p", { class: "soft small" }, text)),
  );
}

/** @returns {Step} */
function hello() {
  return {
    picture: portrait({ size: 168, mood: "wave" }),
    title: _("Hello, I am Hob"),
    blurb: state.android
      ? _(
          "I live on this phone. I can use your apps for you, remember what matters, and keep my promises. Let us take a minute to settle in.",
        )
      : _(
          "I live on this computer. I can use your apps for you, remember what matters, and keep my promises. Let us take a minute to settle in.",
        ),
    body: h(
      "ul",
      { class: "list" },
      choice("lang", _("Language"), ["en", "zh"]),
      choice("theme", _("Theme"), ["auto", "light", "dark"]),
    ),
  };
}

/** @returns {Step} */
function look() {
  const change = bind("ball", (now) =>
    inputs.forEach((input) => (input.checked = input.value === now)),
  );
  const inputs = Object.keys(MANNERS).map((value) =>
    h("input", { type: "radio", name: "first-look", value, onchange: () => change(value) }),
  );
  const tile = (/** @type {HTMLInputElement} */ input) =>
    h(
      "label",
      { class: "tile" },
      input,
      h(
        "span",
        {},
        portrait({ size: 96, look: input.value, mood: "calm" }),
        h("strong", {}, wordFor("ball", input.value)),
        h("span", { class: "small" }, MANNERS[input.value]),
      ),
    );

  return {
    title: _("How shall I look?"),
    blurb: _("Each look has its own manner and voice. What I can do stays the same."),
    body: h(
      "div",
      { class: "tiles", role: "radiogroup", "aria-label": _("Hob's look") },
      inputs.map(tile),
    ),
  };
}

/** @returns {Step} */
function model() {
  const picker = modelPicker();
  const test = modelTest();

  /** A failed test holds the guide back once, so that it is seen. */
  async function leave() {
    if (picker.element.hidden || !picker.isChanged()) return true;
    await picker.save();
    return test.run();
  }

  return {
    title: _("What shall I think with?"),
    blurb: state.android
      ? _("A model server of your choice, or the Hob on your computer.")
      : _("The built-in model is private and free. A server is usually quicker and cleverer."),
    body: [state.android && hubOffer(picker.element), picker.element, test.element],
    show: picker.load,
    leave,
  };
}

/** @returns {Step} */
function voice() {
  const { element, show, hide } = wakeTeacher();
  const speech = state.android ? speechChoice() : undefined;

  return {
    title: _("Shall we talk aloud?"),
    blurb: speech
      ? _("Tap me and speak, or teach me a phrase to wake to. You can always type instead.")
      : _("Click me and speak, or teach me a phrase to wake to. You can always type instead."),
    body: [
      h("ul", { class: "list" }, choice("mute", _("My answers"), ["off", "on"])),
      speech?.element,
      element,
    ],
    show: () => Promise.all([show(), speech?.show()]),
    hide,
  };
}

/** @returns {Step} */
function gestures() {
  return {
    picture: portrait({ size: 112, mood: "wink" }),
    title: state.android ? _("I am the ball above your apps") : _("I am the ball on your desktop"),
    blurb: _("I keep out of your way, and five gestures are all you need."),
    body: h(
      "ul",
      { class: "list" },
      point("microphone", state.android ? _("Tap") : _("Click"), _("I listen.")),
      point(
        "stop",
        state.android ? _("Tap three times") : _("Click three times"),
        _("I stop at once, whatever I am doing."),
      ),
      point("chat", _("Press and hold"), _("This card opens.")),
      point("move", _("Drag"), _("I go where you put me.")),
      point(
        "looks",
        state.android ? _("Flick sideways") : _("Swipe or scroll"),
        _("I try on the next look."),
      ),
    ),
  };
}

/** @returns {Step} */
function promises() {
  const login = h("li");

  async function show() {
    const { autostart } = await request("welcome.state");

    fill(
      login,
      h(
        "p",
        { class: "grow" },
        autostart
          ? _("I will be here each time you log in.")
          : _("I keep reminders only while I am running."),
      ),
      !autostart && actionButton("autostart", show),
    );
  }

  return {
    picture: portrait({ size: 112, mood: "protect" }),
    title: _("I ask before it counts"),
    blurb: _("I read, open and type by myself. For what cannot be undone, I wait for your yes."),
    body: [
      h(
        "ul",
        { class: "list" },
        point(
          "trust",
          _("Paying, sending, deleting"),
          _("When I recognise such a step, I show you what it is, and you allow or deny it."),
        ),
        point(
          "vault",
          _("Your passwords"),
          _("I can type those in the vault, but no model ever sees them."),
        ),
        point(
          "notebook",
          _("A record"),
          _("What I did is written down, and you can read it under Trust."),
        ),
      ),
      !state.android && h("ul", { class: "list login" }, login),
    ],
    show,
  };
}

export function makeSteps() {
  return [
    hello(),
    look(),
    ...(state.android ? [grants()] : []),
    model(),
    voice(),
    gestures(),
    promises(),
  ];
}
