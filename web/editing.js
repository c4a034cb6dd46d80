// Controls for the sheets in which things are edited. Their looks are in style/listing.css.
import { fill, h } from "./dom.js";
import { request } from "./hob.js";
import { button, field, iconButton, newId } from "./ui.js";
import { _ } from "./words.js";

/** @typedef {import("./words.js").Words} Words */

/** @typedef {{value: string, label?: string}} Suggestion */

/**
 * The installed apps, as far as this device can tell.
 * @param {boolean} [byPackage]
 * @returns {Promise<Suggestion[]>}
 */
export async function installedApps(byPackage) {
  const { apps = [] } = await request("scenes.apps").catch(() => ({}));

  return apps.map((/** @type {any} */ { label, pkg }) =>
    byPackage ? { value: pkg, label } : { value: label },
  );
}

/**
 * A list of names. One that is typed but not yet added counts too.
 * @param {object} what
 * @param {Words} what.label
 * @param {Words} [what.help]
 * @param {string[]} [what.names]
 * @param {Promise<Suggestion[]>} [what.suggestions]
 */
export function namesField({ label, help, names = [], suggestions }) {
  const chosen = new Set(names);
  /** @type {Suggestion[]} */
  let known = [];
  const offers = h("datalist", { id: newId() });
  const input = h("input", { list: suggestions && offers.id, autocomplete: "off" });
  const chips = h("div", { class: "row names" });
  const element = field(label, input, help);

  function draw() {
    fill(chips, [...chosen].map(chip));
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {string} name */
  function chip(name) {
    const remove = () => {
      chosen.delete(name);
      draw();
      input.focus();
    };

    return h("span", {}, name, iconButton("close", _("Remove {name}", { name }), remove));
  }

  /** A label stands for its value, unless two have it. */
  function typed() {
    const text = input.value.trim();
    const meant = known.filter((one) => one.label?.toLowerCase() === text.toLowerCase());

    return meant.length === 1 ? meant[0].value : text;
  }

  function add() {
    if (typed()) chosen.add(typed());
    input.value = "";
    draw();
    input.focus();
  }

  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !input.value) return;
    event.preventDefault();
    add();
  });

  const line = h("div", { class: "row adding" });
  input.replaceWith(line, chips);
  line.append(input, button(_("Add"), add), offers);
  suggestions?.then((all) => offers.append(...(known = all).map((one) => h("option", one))));
  draw();
  return { element, names: () => [...new Set([...chosen, typed()])].filter(Boolean) };
}

/**
 * Saving makes a text the person's own, so they vouch for what may have come from a screen.
 * @param {Words} warning
 */
export function vouching(warning) {
  return h(
    "div",
    { class: "banner warn stack" },
    warning,
    h(
      "label",
      { class: "tick" },
      h("input", { type: "checkbox", required: true }),
      _("I have read all of it"),
    ),
  );
}

/**
 * Without what a model would read and a person would not see. Emoji and some scripts need joiners.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(/(?!\u200c|\u200d)\p{Cf}|[\u{e0000}-\u{e0fff}]/gu, "");
}
