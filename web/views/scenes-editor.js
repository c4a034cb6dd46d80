// The sheet in which a scene is written, and what it grants in plain words.
import { fill, h } from "../dom.js";
import { installedApps, namesField } from "../editing.js";
import { request } from "../hob.js";
import { field, sheet, toast } from "../ui.js";
import { _, locale } from "../words.js";

/** @param {string[]} names */
export function listed(names) {
  return () => new Intl.ListFormat(locale()).format(names);
}

/**
 * What Hob may do unasked in it, a sentence for each.
 * @param {any} scene
 */
export function grantsOf({ act_in, reply_minutes: minutes, replies_per_hour: rate }) {
  const acting = _("After a notification, Hob may click and type in {apps} without asking.", {
    apps: listed(act_in),
  });
  const replying = _(
    "It may also send replies there in your name: only to whoever wrote, for {minutes} minutes from entering, at most {rate} an hour.",
    { minutes, rate },
  );

  return act_in.length === 0 ? [] : minutes > 0 ? [acting, replying] : [acting];
}

/**
 * @param {any} scene
 * @param {Promise<import("../editing.js").Suggestion[]>} suggestions
 */
function grantsField(scene, suggestions) {
  const apps = namesField({
    label: _("Apps in which Hob may act unasked"),
    help: _("A stranger's message can then make Hob act there. A browser means every site in it."),
    names: scene.act_in,
    suggestions,
  });
  const replies = h("input", { type: "checkbox", checked: scene.reply_minutes > 0 });
  const number = (/** @type {number} */ value, /** @type {number} */ max) =>
    h("input", { type: "number", required: true, min: 1, max, value });
  const minutes = number(scene.reply_minutes || 60, 1440);
  const rate = number(scene.replies_per_hour || 10, 60);
  const tick = h("label", { class: "tick" }, replies, _("Also let it send replies in your name"));
  const limits = h(
    "div",
    { class: "abreast" },
    field(_("For how many minutes"), minutes),
    field(_("Most replies in an hour"), rate),
  );
  const upshot = h("div", { role: "status" });
  const element = h(
    "fieldset",
    { class: "part ruled stack", oninput: update },
    h("legend", {}, _("What Hob may do without asking")),
    apps.element,
    tick,
    limits,
    upshot,
  );

  function value() {
    const act_in = apps.names();

    return act_in.length > 0 && replies.checked
      ? { act_in, reply_minutes: Number(minutes.value), replies_per_hour: Number(rate.value) }
      : { act_in };
  }

  function update() {
    const grants = grantsOf(value());

    tick.hidden = grants.length === 0;
    limits.hidden = minutes.disabled = rate.disabled = tick.hidden || !replies.checked;
    upshot.className = grants.length > 0 ? "banner warn" : "banner";
    fill(
      upshot,
      grants.length > 0 ? grants.map((line) => h("p", {}, line)) : _("It grants nothing."),
    );
  }

  update();
  return { element, value };
}

/**
 * A free name that suits the title.
 * @param {string} title
 * @param {string[]} taken
 */
function nameFor(title, taken) {
  const plain = title.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const stem = (plain.match(/[a-z0-9]+/g)?.join("_") ?? "scene").slice(0, 36);
  let name = stem;

  for (let i = 2; taken.includes(name); i++) name = `${stem}_${i}`;
  return name;
}

/**
 * A scene that was saved without one has the start of its prompt in its place.
 * @param {any} scene
 */
function ownSummary({ summary = "", prompt = "" }) {
  const line = prompt.replace(/\s+/g, " ");
  const isCut = summary.endsWith("…") && line.startsWith(summary.slice(0, -1));

  return isCut || summary === line ? "" : summary;
}

/**
 * @param {any} scene As Hob told it; or a preset or {}, with `taken`.
 * @param {string[]} [taken] The names that a new one cannot have.
 */
export function editScene(scene, taken) {
  const suggestions = installedApps();
  const title = h("input", { required: true, maxlength: 40, value: scene.title });
  const name = h("input", { required: true, readonly: !taken, value: scene.name });
  const summary = h("input", { maxlength: 160, value: ownSummary(scene) });
  const prompt = h("textarea", { class: "whole tall", required: true }, scene.prompt);
  const triggers = namesField({
    label: _("Start it when you turn to these apps"),
    names: scene.trigger_apps,
    suggestions,
  });
  const grants = grantsField(scene, suggestions);
  let isNamed = Boolean(scene.name);

  async function submit() {
    const { warning } = await request("scenes.save", {
      replaces: taken ? {} : scene,
      name: name.value,
      title: title.value,
      summary: summary.value.trim() || prompt.value,
      prompt: prompt.value,
      trigger_apps: triggers.names(),
      ...grants.value(),
    });

    if (warning) toast(warning);
  }

  name.addEventListener("input", () => (isNamed = name.value !== ""));
  title.addEventListener(
    "input",
    () => isNamed || (name.value = nameFor(title.value, taken ?? [])),
  );
  return sheet(
    { title: taken ? _("New scene") : _("Edit the scene"), action: _("Save"), submit },
    h("div", { class: "abreast" }, field(_("Title"), title), field(_("Name for commands"), name)),
    field(_("How Hob should work"), prompt, _("The goal, the tone, the rules and the routine.")),
    field(_("When it fits, in one line"), summary),
    triggers.element,
    grants.element,
  );
}
