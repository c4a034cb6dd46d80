// The agents' sessions. Each is built once and then updated, so that it stays open and focused.
import { fill, h, refill } from "../../dom.js";
import { icon } from "../../icons.js";
import { portrait, repose } from "../../portrait.js";
import { attempt, iconButton } from "../../ui.js";
import { _, figure, moment, say } from "../../words.js";
import { showDiff, tally } from "./diff.js";

/** @typedef {import("./board.js").Source} Source */

/** Its words, its chip's tone, and Hob's mood for it. @type {Record<string, any[]>} */
const STATES = {
  idle: [_("Idle"), "", "calm"],
  working: [_("Working"), "", "searching"],
  thinking: [_("Thinking"), "", "thinking"],
  searching: [_("Searching"), "", "searching"],
  approval: [_("Needs approval"), "accent", "holding"],
  question: [_("Has a question"), "accent", "curious"],
  finished: [_("Finished"), "good", "happy"],
  error: [_("Failed"), "bad", "concerned"],
  ratelimit: [_("At its limit"), "warn", "rest"],
  sleeping: [_("Asleep"), "", "sleeping"],
};

/** @param {{state: string, finalLine?: string}} session */
function standingOf({ state, finalLine }) {
  // It is "finished" only for a few seconds, which the person may well miss.
  if (state === "idle" && finalLine) return STATES.finished;
  return Object.hasOwn(STATES, state) ? STATES[state] : STATES.idle;
}

/**
 * Makes a list hold one row for each item, leaving those that it has in their places.
 * @template {{element: HTMLElement, update?: (item: any) => void}} Row
 * @param {HTMLElement} list
 * @param {(item: any) => unknown} keyOf
 * @param {(item: any) => Row} make
 */
function keeper(list, keyOf, make) {
  /** @type {Map<unknown, Row>} */
  let rows = new Map();

  return (/** @type {any[]} */ items) => {
    const before = rows;

    rows = new Map(items.map((item) => [keyOf(item), before.get(keyOf(item)) ?? make(item)]));
    refill(
      list,
      [...rows.values()].map(({ element }) => element),
    );
    items.forEach((item) => rows.get(keyOf(item))?.update?.(item));
  };
}

/**
 * @param {any} file
 * @param {() => Promise<any>} load
 */
function fileRow(file, load) {
  const open = () => attempt(async () => showDiff({ ...file, ...(await load()) }));

  return {
    element: h(
      "li",
      {},
      h(
        "button",
        { class: "file small", type: "button", onclick: open },
        h("span", {}, file.name),
        " ",
        tally(file),
      ),
    ),
  };
}

/**
 * @param {string} pill
 * @param {Source} source
 */
function sessionRow(pill, { diff, dismiss }) {
  const face = h("div", { class: "face" });
  const title = h("h2", { class: "grow" });
  const standing = h("div", { class: "row soft small" });
  const latest = h("p", {});
  const count = h("span", {});
  const steps = h("ol", { class: "small" });
  const more = h("details", {}, h("summary", { class: "small" }, icon("next"), count), steps);
  const files = h("ul", { class: "changed", "aria-label": _("Changed files") });
  const showFiles = keeper(files, JSON.stringify, (file) =>
    fileRow(file, () => diff(pill, file.id)),
  );
  const element = h(
    "li",
    { class: "panel session" },
    face,
    h(
      "div",
      { class: "grow" },
      h(
        "div",
        { class: "row" },
        title,
        standing,
        dismiss && iconButton("close", _("Take off the list"), () => dismiss(pill)),
      ),
      latest,
      files,
      more,
    ),
  );
  let shown = "";

  /** @param {string} mood */
  function wear(mood) {
    const image = face.querySelector("img");

    if (image) repose(image, { mood });
    else fill(face, portrait({ size: 44, mood, outfit: "none" }));
  }

  /** @param {any} session */
  function update(session) {
    const {
      agent,
      project,
      finalLine,
      statusText,
      stepCount,
      updatedAt,
      steps: done = [],
    } = session;
    const [words, tone, mood] = standingOf(session);

    if (JSON.stringify(session) === shown) return;
    shown = JSON.stringify(session);
    wear(mood);
    element.style.setProperty("--hue", /^#[0-9a-f]{6}$/i.test(session.color) ? session.color : "");
    fill(title, agent, project && [" ", h("span", { class: "soft" }, project)]);
    fill(
      standing,
      updatedAt > 0 && h("time", {}, moment(updatedAt)),
      h("span", { class: `chip ${tone}` }, words),
    );
    latest.className = finalLine ? "final text" : "step soft small";
    fill(latest, finalLine || done.at(-1) || (statusText !== say(words) && statusText));
    fill(count, _("Steps: {count}", { count: figure(stepCount || done.length) }));
    steps.start = Math.max(1, (stepCount ?? 0) - done.length + 1);
    fill(
      steps,
      done.map((/** @type {string} */ step) => h("li", { class: "step" }, step)),
    );
    more.hidden = done.length === 0;
    showFiles(session.files ?? []);
  }

  return { element, update };
}

/** @param {Source} source */
export function sessionList(source) {
  const element = h("ul", { class: "sessions stack", "aria-label": _("Sessions") });

  return {
    element,
    show: keeper(
      element,
      ({ pillId }) => pillId,
      ({ pillId }) => sessionRow(pillId, source),
    ),
  };
}
