// The settings that are in play, by section. A change applies at once.
import { fill, h } from "../dom.js";
import { on, request } from "../hob.js";
import { icon } from "../icons.js";
import { state } from "../state.js";
import { attempt, button, empty, heading, sheet } from "../ui.js";
import { _ } from "../words.js";
import { scanButton } from "./computer/scanning.js";
import { modelPicker, modelTest, presetName } from "./model.js";
import { settingRow } from "./settings-row.js";

/** @typedef {import("./settings-controls.js").Setting} Setting */

/** @param {string} name */
function section(name) {
  const title = h("h2", {}, _(name));
  const usual = h("ul", { class: "list" });
  const rare = h("ul", { class: "list" });
  const more = h("details", {}, h("summary", {}, icon("next"), _("Advanced")), rare);

  return { element: h("section", {}, title, usual, more), title, usual, rare, more };
}

/** @param {() => Promise<void>} refresh */
function modelRow(refresh) {
  const name = h("span", { class: "name" });
  const model = h("p", { class: "soft small" });
  const test = modelTest();
  const change = button(_("Change…"), () => void choose(), { kind: "primary" });
  const element = h(
    "li",
    { class: "setting in-use" },
    h("div", { class: "about" }, name, model),
    h(
      "div",
      { class: "row" },
      button(_("Test"), test.run),
      state.android && scanButton(_("Use a hub…"), refresh, ""),
      change,
    ),
    test.element,
  );

  async function choose() {
    const picker = modelPicker();

    await picker.load();
    if (
      await sheet(
        { title: _("Choose a model"), action: _("Save and test"), submit: picker.save },
        picker.element,
      )
    ) {
      await attempt(refresh);
      await test.run();
    }
  }

  /**
   * @param {string} preset
   * @param {(key: string) => Setting} find
   */
  function update(preset, find) {
    fill(name, presetName(preset));
    fill(
      model,
      find("llm_model").value ??
        (!state.android && _("Hob picks a model that suits this computer.")),
    );
    change.hidden = find("llm_base_url").variable !== null;
  }

  return { element, update, choose };
}

/** @param {HTMLElement} root */
function mount(root) {
  const search = h("input", {
    type: "search",
    "aria-label": _("Search the settings"),
    placeholder: _("Search the settings"),
    oninput: arrange,
  });
  const problem = h("p", { class: "banner bad", role: "alert" });
  const nothing = empty(
    _("No such setting"),
    _("Only those that matter under your present choices are shown."),
  );
  const model = modelRow(refresh);
  /** @type {ReturnType<typeof section>[]} */
  const sections = [];
  /** @type {Map<string, ReturnType<typeof settingRow>>} */
  const rows = new Map();
  /** @type {Setting[]} */
  let settings = [];
  let wanted = "";
  let lastFetch = 0;

  /** @param {string} key */
  function find(key) {
    return /** @type {Setting} */ (settings.find((setting) => setting.key === key));
  }

  /** @param {Setting} setting */
  function rowFor(setting) {
    const row = rows.get(setting.key) ?? settingRow(setting, refresh);
    const { rare, usual } = sections[setting.section];

    if (!rows.has(setting.key)) (setting.advanced ? rare : usual).append(row.element);
    rows.set(setting.key, row);
    return row;
  }

  function arrange() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const isShown = (/** @type {Element} */ list) => list.querySelector(":scope > :not([hidden])");

    for (const setting of settings) {
      const { element } = rowFor(setting);
      const title = sections[setting.section].title.textContent;
      const text =
        `${setting.key} ${_(setting.label)()} ${_(setting.help)()} ${title}`.toLowerCase();
      // A key that is stored must stay within reach, to be cleared.
      const matters = setting.in_play || (setting.kind === "secret" && setting.is_set);

      element.hidden =
        !(matters || setting.key === wanted) || !words.every((word) => text.includes(word));
    }
    model.element.hidden = words.length > 0 || !find("llm_model")?.in_play;
    for (const { element, usual, rare, more } of sections) {
      usual.hidden = !isShown(usual);
      more.hidden = !isShown(rare);
      more.open ||= words.length > 0 && !more.hidden;
      element.hidden = usual.hidden && more.hidden;
    }
    nothing.hidden = settings.length === 0 || sections.some(({ element }) => !element.hidden);
  }

  async function refresh() {
    const fetch = ++lastFetch;
    const answer = await request("settings.list");

    if (fetch !== lastFetch && settings.length > 0) return;
    settings = answer.settings;
    if (sections.length === 0) {
      sections.push(...answer.sections.map(section));
      nothing.before(...sections.map(({ element }) => element));
    }
    settings.forEach((setting) => rowFor(setting).update(setting));
    if (!model.element.parentNode) rowFor(find("llm_base_url")).element.before(model.element);
    model.update(answer.preset, find);
    fill(problem, answer.problem);
    arrange();
  }

  /** @param {string} detail A setting's key, or "model". */
  async function show(detail) {
    const row = () => rows.get(detail);

    wanted = detail;
    if (detail) search.value = "";
    await refresh();
    // Coming back after a lost line must not do it again.
    if (detail) history.replaceState(null, "", "#settings");
    row()?.element.closest("details")?.setAttribute("open", "");
    row()?.element.scrollIntoView({ block: "center" });
    row()?.focus();
    if (detail === "model") await model.choose();
  }

  nothing.hidden = true;
  root.append(
    heading(
      _("Settings"),
      _("A change applies at once."),
      h("a", { class: "button", href: "#welcome" }, _("First steps")),
    ),
    h("div", { class: "seek", role: "search" }, icon("search"), search),
    problem,
    nothing,
  );
  for (const event of ["settings", "language"]) {
    on(event, () => root.hidden || refresh().catch(() => undefined));
  }
  return { show };
}

/** @type {import("../router.js").View} */
export default { name: "settings", title: _("Settings"), icon: "settings", mount };
