// The pairing: “Can't connect?”, the computer's address, and leaving.
import { plainAdvice } from "../../advice.js";
import { fill, h } from "../../dom.js";
import { on, request } from "../../hob.js";
import { facts } from "../../listing.js";
import { button, field, sheet, toast } from "../../ui.js";
import { _ } from "../../words.js";
import { markedRow, pendingRow } from "../findings.js";
import { addressOf, joinAgain } from "./joining.js";

/** @typedef {import("../../words.js").Phrase} Phrase */

/** @type {Record<string, Phrase>} */
const SHARED = {
  details: _("Steps"),
  answers: _("Questions"),
  diffs: _("Changed files"),
  chat: _("Chat"),
  usage: _("Plan usage"),
  recap: _("Weekly recap"),
  services: _("Services"),
  prefs: _("Outfit"),
};

/** @param {any} check */
function checkRow({ id, level, title, detail, fix }) {
  return markedRow(
    { id, level },
    h(
      "div",
      { class: "grow" },
      h("strong", {}, title),
      h("p", { class: "small" }, detail),
      fix && h("p", { class: "soft small" }, plainAdvice(fix)),
    ),
  );
}

function checks() {
  const list = h("ol", { class: "list findings", "aria-live": "polite" });
  const report = h("pre", {});
  const copy = button(_("Copy the report"), copyReport, { icon: "copy" });
  const foot = h(
    "div",
    { class: "stack", hidden: true },
    h(
      "details",
      { class: "small" },
      h("summary", {}, _("The report holds no pairing code, name or full address.")),
      report,
    ),
    h("div", { class: "row" }, copy),
  );
  const again = button(_("Run the checks"), run, { icon: "check" });

  async function copyReport() {
    await navigator.clipboard.writeText(report.textContent ?? "");
    toast(_("Copied."));
  }

  function clear() {
    fill(list);
    foot.hidden = true;
  }

  async function run() {
    foot.hidden = true;
    fill(list, pendingRow(_("Checking the way to the computer…")));

    const found = await request("joined", { do: "checks" }).finally(clear);
    fill(list, found.checks.map(checkRow));
    fill(report, found.report);
    foot.hidden = false;
  }

  on("language", clear);
  return {
    element: h(
      "section",
      { class: "stack" },
      h(
        "div",
        { class: "row" },
        h(
          "div",
          { class: "grow" },
          h("h2", {}, _("Can't connect?")),
          h(
            "p",
            { class: "soft small" },
            _("Hob tries each step of the way, and says which fails."),
          ),
        ),
        again,
      ),
      list,
      foot,
    ),
    start: () => again.click(),
    clear,
  };
}

/** @param {{host: string, port: number}} computer */
function changeAddress(computer) {
  const host = h("input", { required: true, value: computer.host, spellcheck: "false" });
  const port = h("input", { type: "number", min: 1, max: 65535, value: computer.port });
  const submit = () =>
    request("joined", {
      do: "address",
      host: host.value.trim(),
      port: port.valueAsNumber || undefined,
    });

  return sheet(
    { title: _("Change the address"), action: _("Save"), submit },
    field(_("Address"), host, _("It is saved only if your computer's certificate answers there.")),
    field(_("Port"), port),
  );
}

/** @param {string} name */
function leave(name) {
  return sheet(
    {
      title: _("Leave {name}?", { name }),
      action: _("Leave"),
      kind: "danger",
      submit: () => request("joined", { do: "leave" }),
    },
    h(
      "p",
      {},
      _("This device forgets the pairing. To make its link useless, revoke it on the computer."),
    ),
  );
}

/** @param {string[]} caps */
function sharedChips(caps) {
  const names = Object.keys(SHARED).filter((name) => caps.includes(name));

  return h(
    "span",
    { class: "row" },
    [_("Approvals"), ...names.map((name) => SHARED[name])].map((words) =>
      h("span", { class: "chip" }, words),
    ),
  );
}

/** @param {HTMLElement} root */
export function connection(root) {
  const checking = checks();
  const about = h("div", { class: "terms" });
  const element = h(
    "div",
    { class: "stack" },
    checking.element,
    h("h2", {}, _("Pairing")),
    h(
      "div",
      { class: "panel stack" },
      about,
      h(
        "div",
        { class: "row" },
        button(_("Change the address"), () => changeAddress(known)),
        button(_("Pair again"), joinAgain),
        button(_("Leave"), async () => (await leave(known.name)) && root.focus(), {
          kind: "danger",
        }),
      ),
    ),
  );
  /** @type {any} */
  let known = {};

  /** @param {any} computer */
  function show(computer) {
    if (!computer.joined || computer.connected !== known.connected) checking.clear();
    known = computer;
    if (!computer.joined) return;
    fill(
      about,
      facts(
        [_("Address"), addressOf(computer)],
        [_("Relay"), computer.relay && _("Used when the local network fails")],
        [_("It shares"), computer.connected && sharedChips(computer.caps ?? [])],
      ),
    );
  }

  return { title: _("Connection"), element, refresh() {}, show, check: checking.start };
}
