// What waits for the person: approvals, questions and notices. They stand above every view and sheet.
import { fill, h } from "./dom.js";
import { on, request } from "./hob.js";
import { pleaBody, pleaTitle } from "./pleas.js";
import { state } from "./state.js";
import { button, form } from "./ui.js";
import { _, caller } from "./words.js";

/** So that a click meant for something else cannot allow what has just appeared or moved. */
const ARMING_MS = 600;

/** @param {any} question */
function approval(question) {
  const answer = (/** @type {object} */ how) => request("answer", { id: question.id, ...how });
  const place = [question.app, question.site].filter(Boolean).join(" · ");
  const quoted = [question.window, ...(question.details ?? [])].filter(Boolean);

  return [
    h("h2", { class: "text" }, question.text),
    place && h("p", { class: "soft" }, place),
    quoted.length > 0 &&
      h(
        "blockquote",
        {},
        quoted.map((line) => h("p", { class: "text" }, line)),
      ),
    question.warning && h("p", { class: "banner warn" }, question.warning),
    question.offer && h("p", { class: "soft small" }, _("Always:"), " ", question.offer),
    h(
      "div",
      { class: "row end" },
      button(_("Deny"), () => answer({ allow: false })),
      question.offer &&
        button(_("Always allow"), () => answer({ allow: true, always: true }), { kind: "armed" }),
      button(_("Allow"), () => answer({ allow: true }), { kind: "primary armed" }),
    ),
  ];
}

/** @param {any} question */
function enquiry(question) {
  const answer = (/** @type {string} */ text) => request("answer", { id: question.id, text });
  /** @type {string[]} */
  const labels = question.buttons ?? [];
  const words = h("input", {
    class: "grow",
    required: true,
    "aria-label": _("Your answer"),
    placeholder: _("Your answer"),
  });

  return [
    h("p", { class: "text" }, question.text),
    labels.length > 0 &&
      h(
        "div",
        { class: "row" },
        labels.map((label) => button(label, () => answer(label))),
      ),
    question.kind === "question" &&
      form(
        () => answer(words.value),
        h("div", { class: "row" }, words, button(_("Answer"), "submit", { kind: "primary" })),
      ),
  ];
}

/** @param {any} question */
function titleOf(question) {
  if (question.agent) return pleaTitle(question);
  return question.kind === "approval"
    ? _("Hob needs your approval, for {caller}", { caller: caller(question.caller) })
    : _("Hob says");
}

/** @param {any} question */
function bodyOf(question) {
  if (question.agent)
    return pleaBody(question, (how) => request("answer", { id: question.id, ...how }));
  return question.kind === "approval" ? approval(question) : enquiry(question);
}

/** @param {any} question */
function panel(question) {
  const title = titleOf(question);

  return h(
    "div",
    { class: "panel stack question", role: "group", "aria-label": title },
    h(
      "div",
      { class: "row soft small" },
      h("strong", { class: "grow" }, title),
      h("span", { role: "timer", "data-until": question.expires_ms }),
    ),
    bodyOf(question),
  );
}

export function questions() {
  const tray = h("div", { class: "questions stack", "aria-live": "polite" });
  /** @type {Map<string, HTMLElement>} */
  const shown = new Map();
  let arming = 0;
  let clock = 0;

  /** @param {boolean} isArmed */
  function arm(isArmed) {
    tray.querySelectorAll(".armed").forEach((key) => key.toggleAttribute("disabled", !isArmed));
  }

  function rearm() {
    arm(false);
    clearTimeout(arming);
    arming = setTimeout(arm, ARMING_MS, true);
  }

  function tick() {
    for (const timer of tray.querySelectorAll("[role=timer]")) {
      const seconds = Math.round((Number(timer.getAttribute("data-until")) - Date.now()) / 1000);

      fill(timer, _("{seconds} s left", { seconds: Math.max(0, seconds) }));
    }
  }

  on("state", () => {
    const gone = [...shown.keys()].filter((id) => !state.questions.some((q) => q.id === id));
    const fresh = state.questions.filter(({ id }) => !shown.has(id));

    if (gone.length + fresh.length === 0) return;
    for (const id of gone) {
      shown.get(id)?.remove();
      shown.delete(id);
    }
    for (const question of fresh) shown.set(question.id, tray.appendChild(panel(question)));
    rearm();
    tick();
    clearInterval(clock);
    clock = shown.size ? setInterval(tick, 1000) : 0;
  });
  on("modal", rearm);
  return tray;
}
