// The parts that views are made of. Their looks are in style/parts.css and sheets.css.
import { linkedAdvice, plainAdvice } from "./advice.js";
import { fill, h } from "./dom.js";
import { emit, request } from "./hob.js";
import { icon } from "./icons.js";
import { portrait } from "./portrait.js";
import { state } from "./state.js";
import { _ } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./icons.js").IconName} IconName */
/** @typedef {import("./words.js").Words} Words */

const TOAST_MS = 6000;
const MAX_TOASTS = 3;

export const toasts = h("div", { class: "toasts", role: "status" });
let lastId = 0;

/** A fresh id, for tying a label to its control. */
export function newId() {
  return `id${++lastId}`;
}

/** @param {unknown} error */
function textOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function messageOf(error) {
  return plainAdvice(textOf(error));
}

function topModal() {
  return [...document.querySelectorAll("dialog[open]")].pop();
}

/**
 * A passing message. A bad one stays until it is dismissed.
 * @param {Child} message
 * @param {"" | "bad"} [tone]
 */
export function toast(message, tone = "") {
  const note = h("div", { class: `toast ${tone}` }, h("span", { class: "grow" }, message));

  for (const other of [...toasts.children]) {
    if (other.textContent === note.textContent) other.remove();
  }
  note.append(iconButton("close", _("Dismiss"), () => note.remove()));
  if (toasts.childElementCount === MAX_TOASTS) toasts.firstElementChild?.remove();
  topModal()?.append(toasts);
  toasts.append(note);
  if (!tone) setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {unknown} error */
export function toastError(error) {
  toast(linkedAdvice(textOf(error)), "bad");
}

/**
 * Runs some work, and shows its failure.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    toastError(error);
  }
}

/**
 * A listener that ignores its element until the work is done. Disabling would lose the focus.
 * @param {HTMLElement} element
 * @param {() => unknown} work
 */
async function once(element, work) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  await attempt(work);
  element.removeAttribute("aria-busy");
}

/**
 * @param {Child} label
 * @param {(() => unknown) | "submit"} action May be slow, and may fail.
 * @param {{kind?: string, icon?: IconName}} [looks] The kinds are primary, danger and quiet.
 */
export function button(label, action, looks = {}) {
  const element = h(
    "button",
    { class: `button ${looks.kind ?? ""}`, type: action === "submit" ? action : "button" },
    looks.icon && icon(looks.icon),
    label,
  );

  if (action !== "submit") element.addEventListener("click", () => once(element, action));
  return element;
}

/**
 * @param {IconName} name
 * @param {Words} label
 * @param {() => unknown} action
 * @param {string} [kind]
 */
export function iconButton(name, label, action, kind = "quiet") {
  const element = h(
    "button",
    { class: `button bare ${kind}`, type: "button", "aria-label": label, title: label },
    icon(name),
  );

  element.addEventListener("click", () => once(element, action));
  return element;
}

/**
 * @param {Words} label
 * @param {HTMLElement} control
 * @param {Child} [help]
 */
export function field(label, control, help) {
  const note = help ? h("p", { class: "soft small", id: newId() }, help) : undefined;

  control.id ||= newId();
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, note);
}

/**
 * Enter sends what a text area holds, and Shift+Enter breaks the line.
 * @param {HTMLTextAreaElement} area
 * @param {() => unknown} send
 */
export function sendOnEnter(area, send) {
  area.addEventListener("keydown", (event) => {
    // A phone's keyboard has no Shift+Enter, so there the button sends.
    if (state.android && !event.ctrlKey) return;
    // An input method's own Enter only chooses its characters. WebKit tells that by the key code.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229)
      return;
    event.preventDefault();
    send();
  });
}

/**
 * A form whose failure shows inside it, with all that was typed left as it is.
 * @param {() => unknown} submit
 * @param {Child[]} children The last is its buttons.
 */
export function form(submit, ...children) {
  const problem = h("p", { class: "banner bad", role: "alert" });
  const element = h("form", { class: "stack" }, ...children);

  element.insertBefore(problem, element.lastChild);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    once(element, async () => {
      fill(problem);
      try {
        await submit();
      } catch (error) {
        fill(problem, messageOf(error));
      }
    });
  });
  return element;
}

/**
 * Shows a dialog, which is removed when it closes.
 * @param {HTMLDialogElement} dialog
 */
export function showModal(dialog) {
  dialog.addEventListener("close", () => {
    if (dialog.contains(toasts)) (topModal() ?? document.body).append(toasts);
    dialog.remove();
    emit("modal", { top: topModal() });
  });
  document.body.append(dialog);
  dialog.showModal();
  emit("modal", { top: dialog });
}

/**
 * A modal form. It closes once `submit` has succeeded.
 * @param {{title: Words, action: Words, kind?: string, submit?: () => unknown}} what
 * @param {Child[]} children
 * @returns {Promise<boolean>} Whether it was submitted.
 */
export function sheet({ title, action, kind = "primary", submit }, ...children) {
  const heading = h("h2", { id: newId() }, title);
  const dialog = h("dialog", { class: "sheet", "aria-labelledby": heading.id });
  const buttons = h(
    "div",
    { class: "row end" },
    button(_("Cancel"), () => dialog.close()),
    button(action, "submit", { kind }),
  );
  const finish = async () => {
    await submit?.();
    dialog.close("done");
  };

  dialog.append(form(finish, heading, ...children, buttons));
  showModal(dialog);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "done")),
  );
}

/**
 * The top of a view.
 * @param {Words} title
 * @param {Child} blurb
 * @param {Child[]} actions
 */
export function heading(title, blurb, ...actions) {
  return h(
    "div",
    { class: "heading" },
    h("div", { class: "grow" }, h("h1", {}, title), h("p", { class: "soft" }, blurb)),
    ...actions,
  );
}

/**
 * What a list shows while it has nothing.
 * @param {Words} title
 * @param {Child} advice
 * @param {Child[]} more
 */
export function empty(title, advice, ...more) {
  return h(
    "div",
    { class: "empty" },
    portrait({ size: 88, mood: "curious" }),
    h("h2", {}, title),
    h("p", { class: "soft" }, advice),
    ...more,
  );
}

/**
 * Saves something as a file.
 * @param {string} name
 * @param {Blob | string} what A string is the path of an offer.
 * @returns {Promise<boolean>} False if it is known not to have been saved.
 */
export async function download(name, what) {
  if (state.android) {
    let saved = false;

    await attempt(async () => {
      const content = typeof what === "string" ? { path: what } : { text: await what.text() };

      ({ saved } = await request("android.save", { name, ...content }));
      toast(saved ? _("Saved") : _("Not saved"));
    });
    return saved;
  }

  const href = typeof what === "string" ? what : URL.createObjectURL(what);

  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return true;
}
