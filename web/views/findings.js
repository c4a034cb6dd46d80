// How a finding of the self-check is shown.
import { plainAdvice } from "../advice.js";
import { h } from "../dom.js";
import { request } from "../hob.js";
import { icon } from "../icons.js";
import { state } from "../state.js";
import { attempt, button, toast } from "../ui.js";
import { _ } from "../words.js";

/** @typedef {import("../words.js").Words} Words */

/**
 * @typedef {object} Finding
 * @property {string} id
 * @property {"ok" | "note" | "warn" | "fail"} level
 * @property {string} detail
 * @property {string} fix
 * @property {number} place In the list of “hob doctor”.
 * @property {string} [cause]
 * @property {{setting?: string, view?: string, action?: string, command?: string, label?: string}} [remedy]
 */

/** @type {Record<string, [Words, import("../icons.js").IconName]>} */
const LEVELS = {
  ok: [_("Fine"), "tick"],
  note: [_("A note"), "note"],
  warn: [_("A warning"), "warning"],
  fail: [_("Not working"), "close"],
  skipped: [_("Not checked"), "dash"],
};

/** @type {Record<string, Words>} */
const REMEDIES = {
  autostart: _("Start Hob at login"),
  autostart_hub: _("Start the hub at login"),
  gnome: _("Install the extension"),
  wake: _("Teach a phrase"),
  "settings/model": _("Choose a model"),
};

/**
 * @param {string} action
 * @param {() => unknown} [after]
 * @param {Words} [label]
 */
export function actionButton(action, after, label = REMEDIES[action]) {
  return button(label, async () => {
    // Android's own screen takes over, and the person comes back when they are done there.
    if (state.android)
      addEventListener("cardresumed", () => after && attempt(after), { once: true });

    const { said } = await request("check.act", { action });

    if (said) toast(said);
    await after?.();
  });
}

/**
 * @param {Finding["remedy"]} remedy
 * @param {() => unknown} [after]
 */
function remedyButton({ setting, view, action, label } = {}, after) {
  if (setting)
    return h("a", { class: "button", href: `#settings/${setting}` }, _("Open the setting"));
  if (view) return h("a", { class: "button", href: `#${view}` }, label ?? REMEDIES[view]);
  return action && actionButton(action, after, label);
}

/**
 * A command that the card has no view for is set apart, so that one click selects it.
 * @param {Finding} finding
 */
function advice({ fix, remedy }) {
  if (state.android) return plainAdvice(fix);
  if (!remedy) return fix;
  if (!remedy.command) return plainAdvice(fix);

  const at = fix.lastIndexOf(remedy.command);
  if (at < 0) return fix;
  return [fix.slice(0, at), h("code", {}, remedy.command), fix.slice(at + remedy.command.length)];
}

/**
 * A check's row, led by the mark of its level.
 * @param {{id: string, level: string}} check
 * @param {import("../dom.js").Child[]} children
 */
export function markedRow({ id, level }, ...children) {
  const [words, mark] = LEVELS[level];

  return h(
    "li",
    { class: `finding ${level}`, "data-id": id },
    h("span", { class: "mark", role: "img", "aria-label": words }, icon(mark)),
    ...children,
  );
}

/**
 * @param {Finding} finding
 * @param {() => unknown} [after] Follows a remedy that Hob has carried out.
 */
export function findingRow(finding, after) {
  const detail = finding.remedy || state.android ? plainAdvice(finding.detail) : finding.detail;

  return markedRow(
    finding,
    h(
      "div",
      { class: "grow" },
      h("p", { class: "detail" }, detail),
      finding.fix && h("p", { class: "soft small" }, advice(finding)),
    ),
    remedyButton(finding.remedy, after),
  );
}

/** @param {Words} text */
export function pendingRow(text) {
  return h("li", { class: "finding pending soft" }, h("span", { class: "mark" }), text);
}
