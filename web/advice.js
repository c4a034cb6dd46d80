// The core words its advice for a terminal. Here a command that the card has a view for becomes that
// view, and a setting's key becomes its label.
import { h } from "./dom.js";
import { state } from "./state.js";
import { _, say } from "./words.js";

/** @typedef {{words: string, place?: string}} Piece */

/** @type {Map<string, [string, import("./words.js").Words]>} */
const VIEWS = new Map([
  ["setup", ["settings/model", _("Settings › {name}", { name: _("Model") })]],
  ["config list", ["settings", _("Settings")]],
  ["doctor", ["check", _("Self-check")]],
  ["wake teach", ["wake", _("Wake phrase")]],
  ["meetings", ["meetings", _("Meetings")]],
  ["meetings stop", ["meetings", _("Meetings")]],
  ["notes search", ["notebook", _("Notebook")]],
  ["files", ["files", _("Files")]],
  ["files grant FOLDER", ["files", _("Files")]],
  ["files revoke FOLDER", ["files", _("Files")]],
  ["pages", ["pages", _("Pages")]],
  ["vault list", ["vault", _("Vault")]],
  ["vault edit", ["vault", _("Vault")]],
  ["inbox", ["todos/inbox", _("Inbox")]],
  ["link pair", ["phone", _("Phone")]],
  ["link list", ["phone", _("Phone")]],
  ["link join LINK", ["computer", _("My computer")]],
  ["link check", ["computer/connection", _("Can't connect?")]],
  ["link address HOST", ["computer/connection", _("Change the address")]],
  ["hook install", ["agents", _("Agents")]],
  ["grants", ["trust/grants", _("Grants")]],
  ["export FILE", ["data", _("Your data")]],
  ["usage", ["trust/usage", _("Usage")]],
]);

/** On a phone, these are meant for its computer. */
const ELSEWHERE = /^(?:link pair|token certificate|relay key)/;

// A command is in quotes, or ends its sentence. A key in quotes or in a path is somebody's own text.
// Escapes stand for the marks that xgettext would take for the start of a string.
const COMMAND =
  /(?<verb>\b[Rr]un:? |运行：? ?)?[“\x60]?\bhob (?<command>[^“”\x60(\n]+?)(?:[”\x60]|$|(?= \())/;
const KEY = /(?<![\w“\x22\x2f.-])(?<key>[a-z]+(?:_[a-z]+)+)(?![\w”\x22\x2f=-]|\.\w)/;
const MENTION = new RegExp(`${COMMAND.source}|${KEY.source}`, "gm");

/** @param {string} key */
function labelOf(key) {
  return Object.hasOwn(state.labels, key) ? _(state.labels[key]) : undefined;
}

/**
 * @param {Record<string, string | undefined>} mention
 * @returns {Piece[] | undefined} Nothing, if the card has no place for it.
 */
function reworded({ verb, command = "", key }) {
  if (state.android && ELSEWHERE.test(command)) return undefined;

  const setting = key ?? /^config (?:un)?set (\w+)/.exec(command)?.[1] ?? "";
  const name = labelOf(setting);
  const [place, title] = name
    ? [`settings/${setting}`, key ? _("“{name}”", { name }) : _("Settings › {name}", { name })]
    : (VIEWS.get(command) ?? []);
  const opening = verb?.startsWith("R") ? _("Open ") : _("open ");

  return title ? [{ words: verb ? opening() : "" }, { words: say(title), place }] : undefined;
}

/**
 * A phone has nowhere to type a command that the card has no place for.
 * @param {string} text
 */
function followable(text) {
  const kept = text.split(/(?<=[.?!]\s|[。？！\n])/).filter((sentence) => {
    const { command } = COMMAND.exec(sentence)?.groups ?? {};

    return !command || ELSEWHERE.test(command) || reworded({ command });
  });

  return kept.join("").trimEnd() || text;
}

/** @param {string} advice */
function piecesOf(advice) {
  const text = state.android ? followable(advice) : advice;
  /** @type {Piece[]} */
  const pieces = [];
  let done = 0;

  for (const { 0: mention, index = 0, groups = {} } of text.matchAll(MENTION)) {
    pieces.push({ words: text.slice(done, index) }, ...(reworded(groups) ?? [{ words: mention }]));
    done = index + mention.length;
  }
  return [...pieces, { words: text.slice(done) }];
}

/**
 * With no links, for a form: leaving it would lose what was typed.
 * @param {string} text
 */
export function plainAdvice(text) {
  return piecesOf(text)
    .map(({ words }) => words)
    .join("");
}

/** @param {string} text */
export function linkedAdvice(text) {
  return piecesOf(text).map(({ words, place }) =>
    place ? h("a", { href: `#${place}` }, words) : words,
  );
}
