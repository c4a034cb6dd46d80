// The first-run guide's steps that the phone has for itself.
import { fill, h } from "../dom.js";
import { on, request } from "../hob.js";
import { state } from "../state.js";
import { _ } from "../words.js";
import { scanButton } from "./computer/scanning.js";
import { findingRow } from "./findings.js";
import { settingRow } from "./settings-row.js";

const GRANTS = [
  "accessibility",
  "restricted",
  "overlay",
  "notifications",
  "battery",
  "notification_access",
];
const SPEECH = [
  "voice_provider",
  "volcengine_api_key",
  "google_api_key",
  "google_project",
  "openai_speech_url",
  "openai_speech_key",
];

/** @returns {import("./welcome-steps.js").Step} */
export function grants() {
  const list = h("ul", { class: "list findings" });

  async function show() {
    /** @type {import("./findings.js").Finding[]} */
    const findings = await request("check.run", { part: "quick" });

    fill(
      list,
      findings.filter(({ id }) => GRANTS.includes(id)).map((found) => findingRow(found, show)),
    );
  }

  return {
    title: _("Will you let me in?"),
    blurb: _("Android asks you before I may see the screen, float above your apps, or stay awake."),
    body: list,
    show,
  };
}

/**
 * @param {HTMLElement} other The other way to think, which a hub makes needless.
 */
export function hubOffer(other) {
  const words = h("p", { class: "grow" });
  const scan = scanButton(_("Scan my computer's code"), follow);

  function follow() {
    fill(
      words,
      state.remote
        ? _("I think on your computer's hub, and need no key.")
        : _(
            "Hob on your computer can think for me, with no key. Its card has the code, under Phone.",
          ),
    );
    scan.hidden = other.hidden = state.remote;
  }

  on("state", follow);
  follow();
  return h("ul", { class: "list login" }, h("li", {}, words, scan));
}

/** The choice of an engine, and what that one needs. */
export function speechChoice() {
  const list = h("ul", { class: "list" });
  /** @type {Map<string, ReturnType<typeof settingRow>>} */
  const rows = new Map();

  async function show() {
    /** @type {{settings: import("./settings-controls.js").Setting[]}} */
    const { settings } = await request("settings.list");

    for (const setting of settings.filter(({ key }) => SPEECH.includes(key))) {
      const row = rows.get(setting.key) ?? settingRow(setting, show);

      if (!rows.has(setting.key)) list.append(row.element);
      rows.set(setting.key, row);
      row.update(setting);
      row.element.hidden = !setting.in_play;
    }
  }

  return { element: h("div", { class: "settings" }, list), show };
}
