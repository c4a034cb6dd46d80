// Choosing a model among the presets of “hob setup”, and trying it.
import { fill, h } from "../dom.js";
import { on, request } from "../hob.js";
import { state } from "../state.js";
import { field, messageOf, newId } from "../ui.js";
import { _ } from "../words.js";
import { findingRow, pendingRow } from "./findings.js";

/** @typedef {import("../words.js").Words} Words */

/**
 * @typedef {object} Preset
 * @property {string} name
 * @property {string} about
 * @property {string | null} url "" where it must be given.
 * @property {string | null} model
 * @property {"none" | "optional" | "needed"} key
 * @property {string | null} advice
 */

/** @type {Record<string, Words>} */
const NAMES = {
  embedded: _("Built-in model"),
  responses: "OpenAI Responses",
  anthropic: "Claude",
  gemini: "Gemini",
  ollama: "Ollama",
  deepseek: "DeepSeek",
  openai: "OpenAI",
  openrouter: "OpenRouter",
  other: _("Another server"),
};

/** These run on the device itself, which a phone cannot do. */
const DESKTOP_ONLY = ["embedded", "ollama"];

/** @param {string} name */
export function presetName(name) {
  if (state.android && name === "embedded") return _("No model yet");
  return NAMES[name] ?? name;
}

export function modelPicker() {
  const group = newId();
  const tiles = h("div", { class: "tiles", role: "radiogroup", "aria-label": _("Model") });
  const about = h("p", { class: "soft small" });
  const advice = h("p", { class: "banner small" });
  const plain = { autocomplete: "off", spellcheck: "false", autocapitalize: "off" };
  const url = h("input", {
    ...plain,
    inputmode: "url",
    placeholder: state.android ? "http://192.168.1.2:8080/v1" : "http://localhost:8080/v1",
  });
  const model = h("input", plain);
  const key = h("input", { type: "password", autocomplete: "new-password" });
  const fields = {
    url: field(_("Server's address"), url),
    model: field(_("Model"), model),
    key: field(_("API key"), key),
  };
  const element = h(
    "div",
    { class: "model-picker stack" },
    tiles,
    about,
    h("div", { class: "fields" }, Object.values(fields)),
    advice,
  );
  /** @type {{presets: Preset[], preset: string, settings: any[]}} */
  let now;
  let chosen = "";

  /** @param {string} name */
  const setting = (name) => now.settings.find((candidate) => candidate.key === name);
  const preset = () => /** @type {Preset} */ (now.presets.find(({ name }) => name === chosen));

  function describe() {
    const { url: address, key: need, about: text, advice: tip } = preset();
    const hasKey = chosen === now.preset && setting("llm_api_key").is_set;
    const unset = need === "optional" ? _("If it needs one") : () => "";

    fill(
      about,
      address === null
        ? !state.android && _(text)
        : _("The server is sent your requests, and what Hob sees on the screen."),
    );
    fill(advice, tip && _(tip));
    fields.url.hidden = address !== "";
    fields.model.hidden = address === null;
    fields.key.hidden = need === "none";
    key.placeholder = (hasKey ? _("Stored. Type to replace it") : unset)();
  }

  /** @param {string} name */
  function choose(name) {
    const inForce = name === now.preset;

    chosen = name;
    url.value = (inForce ? setting("llm_base_url").value : preset().url) ?? "";
    model.value = (inForce ? setting("llm_model").value : preset().model) ?? "";
    key.value = "";
    describe();
  }

  /** @param {Preset} preset */
  function tile({ name }) {
    const checked = name === chosen;
    const input = h("input", { type: "radio", name: group, checked, onchange: () => choose(name) });

    return h("label", { class: "tile" }, input, h("span", {}, presetName(name)));
  }

  async function load() {
    now = await request("settings.list");
    if (!chosen) {
      choose(now.preset);
      fill(
        tiles,
        now.presets.filter(({ name }) => !state.android || !DESKTOP_ONLY.includes(name)).map(tile),
      );
    }
    describe();
  }

  async function save() {
    const choice = { preset: chosen, url: url.value, model: model.value, key: key.value };

    await request("settings.model", choice);
    key.value = "";
    await load();
  }

  /** Whether it shows anything but what is in force. */
  function isChanged() {
    return (
      chosen !== now.preset ||
      key.value !== "" ||
      url.value !== (setting("llm_base_url").value ?? "") ||
      model.value !== (setting("llm_model").value ?? "")
    );
  }

  on("language", () => element.isConnected && chosen && describe());
  return { element, load, save, isChanged };
}

/** The self-check's rows about the model. */
export function modelTest() {
  const list = h("ul", { class: "list findings" });

  /** @returns {Promise<boolean>} Whether nothing failed. */
  async function run() {
    fill(list, pendingRow(_("Trying the model…")));
    list.scrollIntoView({ block: "center" });

    /** @type {import("./findings.js").Finding[]} */
    const findings = await request("check.run", { part: "model" }).catch((error) => [
      { id: "backend", level: "fail", detail: messageOf(error), fix: "" },
    ]);
    // Here the fields are at hand, so only advice that says more than “set it” is of use.
    fill(
      list,
      findings.map((finding) =>
        findingRow({
          ...finding,
          remedy: undefined,
          fix: finding.cause === "model" ? finding.fix : "",
        }),
      ),
    );
    list.scrollIntoView({ block: "center" });
    return findings.every(({ level }) => level !== "fail");
  }

  return { element: h("div", { class: "model-test", "aria-live": "polite" }, list), run };
}
