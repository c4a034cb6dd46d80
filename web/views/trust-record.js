// What Hob did, for whom, and who approved.
import { h } from "../dom.js";
import { request } from "../hob.js";
import * as lists from "../listing.js";
import { empty } from "../ui.js";
import { _, caller, locale, moment } from "../words.js";

/** @type {Record<string, [import("../words.js").Words, string]>} */
const OUTCOMES = {
  done: [_("Done"), "good"],
  failed: [_("Failed"), "bad"],
  started: [_("No end on record"), "warn"],
  interrupted: [_("Interrupted"), "warn"],
  allowed: [_("You said yes"), "good"],
  denied: [_("You said no"), ""],
  expired: [_("No answer in time"), ""],
  unattended: [_("Nobody to ask"), ""],
  barred: [_("Not allowed"), "bad"],
};

/** @type {Record<string, import("../words.js").Words>} */
const APPROVERS = {
  terminal: _("approved by you, at the terminal"),
  command: _("approved by you, with hob allow"),
  card: _("approved by you, in the card"),
  prompt: _("approved by you, at the ball"),
  screen_lock: _("approved by you, with the screen lock"),
  phone: _("approved by you, on your phone"),
  body: _("approved on the device"),
  scene: _("approved by the scene"),
  grant: _("approved by a standing grant"),
};

const CALLERS = [
  "owner",
  "user_turn",
  "phone_turn",
  "wake_turn",
  "notification_turn",
  "silent_turn",
  "guest",
  "agent",
];

/** @param {any} entry */
function row(entry) {
  const [outcome, tone] = OUTCOMES[entry.outcome] ?? [entry.outcome, ""];
  const subject = !entry.action && entry.subject && ` “${entry.subject}”`;

  return lists.unfolding(
    [
      h(
        "div",
        { class: "headline" },
        h("p", { class: "grow brief" }, entry.action ?? entry.doing ?? entry.tool, subject),
        entry.outcome !== "done" && h("span", { class: `chip ${tone}` }, outcome),
      ),
      lists.remarks(
        moment(entry.ts),
        entry.site ?? entry.app,
        _("for {caller}", { caller: caller(entry.caller) }),
        APPROVERS[entry.approved_by] ?? entry.approved_by,
      ),
    ],
    lists.facts(
      [_("Time"), () => new Date(entry.ts).toLocaleString(locale())],
      [_("Outcome"), outcome],
      [_("Reason"), entry.error],
      [_("App"), entry.app],
      [_("Site"), entry.site],
      [_("Window"), entry.window],
      [_("Details"), entry.details?.join("\n")],
      [_("Tool"), h("code", {}, entry.tool)],
    ),
  );
}

export function record() {
  const restart = () => entries.restart();
  const search = lists.searchBox(_("Search the record"), restart);
  const whose = lists.choice(
    {
      "": _("For anyone"),
      ...Object.fromEntries(
        CALLERS.map((name) => [name, _("For {caller}", { caller: caller(name) })]),
      ),
    },
    { "aria-label": _("For whom"), onchange: restart },
  );
  const only = lists.choice(
    { "": _("Any outcome"), approved: _("Approved"), undone: _("Not done") },
    { "aria-label": _("Outcome"), onchange: restart },
  );
  const filters = h("div", { class: "row", hidden: true }, search.element, whose, only);
  const isFiltered = () => Boolean(search.input.value || whose.value || only.value);
  const entries = lists.listing({
    async load(range) {
      const filter = { query: search.input.value, caller: whose.value, only: only.value };
      const found = await request("trust.record", { ...range, ...filter });

      filters.hidden &&= found.length === 0;
      return found;
    },
    row,
    none: () =>
      isFiltered()
        ? empty(_("Nothing matches"), _("Try fewer words, or another filter."))
        : empty(
            _("Hob has done nothing yet"),
            _("Each action is recorded here. Looking at the screen is not."),
          ),
  });

  return {
    title: _("Record"),
    element: h("div", { class: "stack" }, filters, entries.element),
    refresh: entries.refresh,
  };
}
