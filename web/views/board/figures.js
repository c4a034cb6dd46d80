// The board's numbers: the plans' usage, the weekly recap and the services' cards.
import { fill, h } from "../../dom.js";
import { remarks } from "../../listing.js";
import { iconButton } from "../../ui.js";
import { _, figure, locale, moment } from "../../words.js";
import { tally } from "./diff.js";

/** @typedef {import("../../dom.js").Child} Child */
/** @typedef {import("../../words.js").Words} Words */

const PLANS = { claude: "Claude", codex: "Codex" };
const NEARLY_USED = 90;

/**
 * @param {Words} title
 * @param {HTMLElement[]} cards
 */
function shelf(title, cards) {
  return cards.length > 0
    ? h("section", {}, h("h2", {}, title), h("div", { class: "shelf" }, cards))
    : undefined;
}

/**
 * @param {Words} name
 * @param {{pct: number, resetsAt?: number}} window
 */
function gauge(name, { pct, resetsAt = Infinity }) {
  const isOver = resetsAt <= Date.now();
  const used = isOver ? 0 : pct;
  const bar = h("div", { class: used >= NEARLY_USED && "near" });

  bar.style.setProperty("--share", `${used}%`);
  return h(
    "div",
    { class: "window small" },
    h("div", { class: "row" }, h("span", { class: "grow" }, name), h("strong", {}, `${used}%`)),
    h("div", { class: "gauge", role: "meter", "aria-label": name, "aria-valuenow": used }, bar),
    !isOver &&
      resetsAt < Infinity &&
      h("p", { class: "soft" }, _("Resets {time}", { time: moment(resetsAt) })),
  );
}

/**
 * @param {string} name
 * @param {any} usage
 */
function plan(name, { plan: tier, fiveHour, sevenDay, resetCredits }) {
  return h(
    "div",
    { class: "panel" },
    h("div", { class: "row" }, h("h3", {}, name), tier && h("span", { class: "chip" }, tier)),
    fiveHour && gauge(_("Five hours"), fiveHour),
    sevenDay && gauge(_("Seven days"), sevenDay),
    resetCredits > 0 && remarks(_("Free resets: {count}", { count: resetCredits })),
  );
}

/** @param {any} usage */
export function plans(usage) {
  const known = Object.entries(PLANS).filter(([key]) => usage[key]);

  return shelf(
    _("Plan usage"),
    known.map(([key, name]) => plan(name, usage[key])),
  );
}

/** @param {string} monday YYYY-MM-DD */
function weekName(monday) {
  const first = Date.parse(monday);
  const way = /** @type {const} */ ({ month: "short", day: "numeric", timeZone: "UTC" });

  return () => new Intl.DateTimeFormat(locale(), way).formatRange(first, first + 6 * 86400000);
}

/** @param {number} minutes */
function span(minutes) {
  return minutes < 60
    ? _("{minutes} min", { minutes })
    : _("{hours} h {minutes} min", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** @param {any} week */
function weekFigures(week) {
  const { minutes = 0, sessions = 0, files = 0, commands = 0, allowed = 0, denied = 0 } = week;
  /** @type {[Words, Child][]} */
  const figures = [
    [_("At work"), span(minutes)],
    [_("Turns"), figure(sessions)],
    [_("Commands"), figure(commands)],
    [_("Files changed"), figure(files)],
    [_("Lines"), tally(week)],
    [_("Allowed / denied"), [figure(allowed), " / ", figure(denied)]],
  ];

  return [
    h(
      "dl",
      { class: "figures" },
      figures.map(([term, value]) =>
        h("div", {}, h("dt", { class: "soft small" }, term), h("dd", {}, value)),
      ),
    ),
    remarks(
      week.topAgent && _("Mostly with {name}", { name: week.topAgent }),
      week.project && _("Busiest project: {name}", { name: week.project }),
    ),
  ];
}

/** @param {any[]} weeks The newest first. */
export function recap(weeks) {
  const dates = h("span", { class: "soft small", role: "status" });
  const panel = h("div", { class: "panel" });
  const earlier = iconButton("back", _("An earlier week"), () => turn(at + 1));
  const later = iconButton("next", _("A later week"), () => turn(at - 1));
  let at = 0;

  /** @param {number} wanted */
  function turn(wanted) {
    if (!weeks[wanted]) return;
    at = wanted;
    // Disabling would lose the focus.
    earlier.ariaDisabled = String(at === weeks.length - 1);
    later.ariaDisabled = String(at === 0);
    fill(dates, weekName(weeks[at].week));
    fill(panel, weekFigures(weeks[at]));
  }

  turn(0);
  earlier.hidden = later.hidden = weeks.length === 1;
  return h(
    "section",
    {},
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, _("Weekly recap")),
      earlier,
      dates,
      later,
    ),
    panel,
  );
}

/** @param {any} card */
function serviceCard({ title, headline, reason, items = [] }) {
  return h(
    "div",
    { class: "panel service" },
    h(
      "div",
      {},
      h("h3", {}, title),
      h("p", { class: "headline" }, headline),
      h("p", { class: "soft small" }, reason),
    ),
    items.map((/** @type {any} */ { label, detail }) =>
      h("p", { class: "item small" }, h("span", {}, label), h("span", { class: "soft" }, detail)),
    ),
  );
}

/** @param {any[]} cards */
export function serviceCards(cards) {
  return shelf(_("Services"), cards.map(serviceCard));
}
