// The self-check: the list of “hob doctor”, with the quick rows shown while the probes are out.
import { fill, h, refill } from "../dom.js";
import { on, request } from "../hob.js";
import { portrait } from "../portrait.js";
import { attempt, button, heading, messageOf } from "../ui.js";
import { _ } from "../words.js";
import { findingRow, pendingRow } from "./findings.js";

/** @typedef {import("./findings.js").Finding} Finding */

const GROUPS = [
  { title: _("Needs attention"), levels: ["fail", "warn"] },
  { title: _("Good to know"), levels: ["note"] },
  { title: _("In good order"), levels: ["ok"] },
];

/**
 * @param {Finding[]} findings
 * @param {boolean} isWhole
 * @returns {[string, import("../words.js").Phrase, import("../words.js").Phrase]}
 */
function verdict(findings, isWhole) {
  const has = (/** @type {string} */ level) => findings.some((found) => found.level === level);

  if (!isWhole) return ["thinking", _("Checking…"), _("A model server is sent one tiny request.")];
  if (has("fail"))
    return ["concerned", _("Something is not working"), _("The list says how to mend it.")];
  if (has("warn"))
    return ["curious", _("Hob works, but could work better"), _("None of this is urgent.")];
  return ["happy", _("All is well"), _("Hob has found nothing to mend.")];
}

/** @param {HTMLElement} root */
function mount(root) {
  const summary = h("div", { class: "panel verdict", role: "status" });
  const groups = GROUPS.map(({ title, levels }) => {
    const list = h("ul", { class: "list findings" });

    return { levels, list, element: h("section", { hidden: true }, h("h2", {}, title), list) };
  });
  const pending = h(
    "ul",
    { class: "list findings" },
    pendingRow(_("Trying the model, the sound and the store…")),
  );
  let running = new AbortController();

  /**
   * Rows that are there already stay, and keep the focus.
   * @param {[Finding, HTMLElement][]} rows
   * @param {boolean} isWhole
   */
  function paint(rows, isWhole) {
    const [mood, title, blurb] = verdict(
      rows.map(([finding]) => finding),
      isWhole,
    );

    fill(
      summary,
      portrait({ size: 72, mood }),
      h("div", {}, h("h2", {}, title), h("p", { class: "soft" }, blurb)),
    );
    pending.hidden = isWhole;
    for (const { levels, list, element } of groups) {
      const own = levels.flatMap((level) => rows.filter(([finding]) => finding.level === level));

      refill(
        list,
        own.map(([, row]) => row),
      );
      element.hidden = own.length === 0;
    }
  }

  async function run() {
    /** @type {[Finding, HTMLElement][]} */
    const rows = [];
    const parts = new Set(["quick", "probes"]);

    running.abort();
    running = new AbortController();

    const { signal } = running;
    /** @param {string} part */
    const ask = async (part) => {
      /** @type {Finding[]} */
      const findings = await request("check.run", { part }, signal).catch((error) => [
        { id: part, level: "fail", detail: messageOf(error), fix: "", place: 0 },
      ]);

      if (signal.aborted) return;
      for (const finding of findings) rows.push([finding, findingRow(finding, run)]);
      rows.sort(([a], [b]) => a.place - b.place);
      parts.delete(part);
      paint(rows, parts.size === 0);
    };

    paint(rows, false);
    await Promise.all([...parts].map(ask));
  }

  root.append(
    heading(
      _("Self-check"),
      _("What works, what does not, and how to mend it."),
      button(_("Check again"), run, { icon: "again" }),
    ),
    summary,
    groups[0].element,
    pending,
    ...groups.slice(1).map(({ element }) => element),
  );
  on("language", () => root.hidden || attempt(run));
  return { show: run, hide: () => running.abort() };
}

/** @type {import("../router.js").View} */
export default { name: "check", title: _("Self-check"), icon: "check", mount };
