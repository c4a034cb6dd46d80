// The controls for a setting's value, and the words for its choices.
import { fill, h } from "../dom.js";
import { state } from "../state.js";
import { newId } from "../ui.js";
import { _ } from "../words.js";

/** @typedef {import("../words.js").Words} Words */

/**
 * @typedef {object} Setting
 * @property {string} key
 * @property {string} label Untranslated, as is `help`.
 * @property {string} help
 * @property {"text" | "choice" | "number" | "url" | "secret"} kind
 * @property {number} section
 * @property {boolean} in_play
 * @property {boolean} advanced
 * @property {boolean} is_set
 * @property {string | null} value
 * @property {string | null} fallback
 * @property {string | null} variable The one that overrides it.
 * @property {string[]} choices
 */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {(setting: Setting) => void} show It leaves alone what the person is typing.
 * @property {() => void} [settle] What was typed has been dealt with.
 */

/** @typedef {(value: string | null) => unknown} Save null clears the setting. */

const MAX_SEGMENTS = 3;
const OTHER = " other";

/**
 * By "KEY.VALUE" or by the value alone. "" is unset. A language is named in itself, so that it can
 * be found from the other.
 * @type {Record<string, Words>}
 */
const WORDS = {
  "": _("Automatic"),
  auto: _("Automatic"),
  on: _("On"),
  off: _("Off"),
  none: _("None"),
  all: _("All"),
  en: "English",
  zh: "中文",
  light: _("Light"),
  dark: _("Dark"),
  local: _("This computer"),
  hub: _("A hub"),
  openai: _("OpenAI or the like"),
  minimal: _("Minimal"),
  low: _("Low"),
  medium: _("Medium"),
  high: _("High"),
  xhigh: _("Very high"),
  max: _("The most"),
  "body.linux": _("This desktop"),
  "body.adb": _("An Android phone"),
  "keystore.system": _("Keyring"),
  "keystore.file": _("A file"),
  "llm_api.chat": "Chat",
  "mute.off": _("Spoken"),
  "mute.on": _("Only written"),
  "notify.chat": _("Chat apps"),
  "show_ball.always": _("All the time"),
  "show_ball.busy": _("While busy"),
  "show_ball.never": _("Never"),
  "speak_provider.": _("The same as hearing"),
  "speak_provider.system": "espeak-ng",
};

/**
 * @param {string} key
 * @param {string} value
 * @returns {Words}
 */
export function wordFor(key, value) {
  if (state.android && value === "local") return _("This phone");
  if (state.android && value === "system") return _("Android's own");
  return WORDS[`${key}.${value}`] ?? WORDS[value] ?? value[0].toUpperCase() + value.slice(1);
}

/** @param {Setting} setting */
function valuesOf(setting) {
  return setting.fallback === null ? ["", ...setting.choices] : setting.choices;
}

/**
 * A few choices side by side.
 * @param {string} key
 * @param {string[]} values
 * @param {(value: string) => unknown} choose
 * @param {Record<string, any>} naming
 */
export function segments(key, values, choose, naming) {
  const name = newId();
  const inputs = values.map((value) =>
    h("input", { type: "radio", name, value, onchange: () => choose(value) }),
  );

  return {
    element: h(
      "div",
      { class: "segments", role: "radiogroup", ...naming },
      inputs.map((input) => h("label", {}, input, h("span", {}, wordFor(key, input.value)))),
    ),
    /** @param {string} value */
    select: (value) => inputs.forEach((input) => (input.checked = input.value === value)),
  };
}

/** @typedef {(setting: Setting, save: Save, naming: Record<string, Words>) => Control} Maker */

/** @type {Maker} */
function segmented(setting, save, naming) {
  const { element, select } = segments(
    setting.key,
    valuesOf(setting),
    (value) => save(value || null),
    naming,
  );

  return { element, show: ({ value }) => select(value ?? "") };
}

/** @type {Maker} */
function toggle(_setting, save, naming) {
  const element = h("input", { type: "checkbox", role: "switch", class: "switch", ...naming });

  element.addEventListener("change", () => save(element.checked ? "on" : "off"));
  return { element, show: ({ value }) => (element.checked = value === "on") };
}

/** @type {Maker} */
function typed(setting, save, naming) {
  const isSecret = setting.kind === "secret";
  const element = h("input", {
    type: isSecret ? "password" : "text",
    class: setting.kind,
    autocomplete: isSecret ? "new-password" : "off",
    spellcheck: "false",
    ...naming,
  });
  let isEdited = false;

  element.addEventListener("input", () => (isEdited = true));
  element.addEventListener("change", () => {
    // A key that cannot be seen is not to be cleared by emptying its field.
    if (element.value.trim() || !isSecret) save(element.value.trim() || null);
  });
  return {
    element,
    settle: () => (isEdited = false),
    show({ value, is_set, fallback }) {
      const unset = fallback ?? _("Not set")();

      element.placeholder = isSecret && is_set ? _("Stored. Type to replace it")() : unset;
      if (!isEdited) element.value = value ?? "";
    },
  };
}

/**
 * A list. Where the setting takes more than its usual choices, the last entry opens a field.
 * @type {Maker}
 */
function listed(setting, save, naming) {
  const values = valuesOf(setting);
  const field = setting.kind === "text" ? typed(setting, save, naming) : undefined;
  const select = h("select", naming);
  let wantsOther = false;

  fill(
    select,
    values.map((value) => h("option", { value }, wordFor(setting.key, value))),
    field && h("option", { value: OTHER }, _("Other…")),
  );
  select.addEventListener("change", () => {
    wantsOther = select.value === OTHER;
    if (field) field.element.hidden = !wantsOther;
    if (!wantsOther) save(select.value || null);
  });
  return {
    element: h("div", { class: "listed" }, select, field?.element),
    settle() {
      wantsOther = false;
      field?.settle?.();
    },
    show(now) {
      const isOther = wantsOther || !values.includes(now.value ?? "");

      select.value = isOther ? OTHER : (now.value ?? "");
      field?.show({ ...now, value: wantsOther ? null : now.value, fallback: "" });
      if (field) field.element.hidden = !isOther;
    },
  };
}

/** @type {Maker} */
export function controlFor(setting, save, naming) {
  const values = valuesOf(setting);
  const choice = () => {
    if (values.join() === "on,off") return toggle;
    return values.length <= MAX_SEGMENTS && setting.kind === "choice" ? segmented : listed;
  };

  return (setting.choices.length > 0 ? choice() : typed)(setting, save, naming);
}
