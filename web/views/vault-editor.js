// The sheet in which an entry is written. It is given no stored value: only masks, and the names of
// the secrets.
import { h } from "../dom.js";
import { installedApps, namesField } from "../editing.js";
import { request } from "../hob.js";
import { state } from "../state.js";
import { button, field, sheet, toast } from "../ui.js";
import { _, say } from "../words.js";

/** @type {Record<string, import("../words.js").Phrase>} */
export const FIELDS = {
  username: _("User name"),
  password: _("Password"),
  totp: _("Seed of one-time codes"),
  email: _("E-mail address"),
  phone: _("Phone number"),
  note: _("Note, which the model can read"),
  card_holder: _("Name on the card"),
  card_number: _("Card number"),
  card_expiry: _("Expiry (MM/YY)"),
  card_cvv: _("Security code"),
  imported_note: _("Imported note"),
};
const SECRETS = ["password", "totp", "card_number", "card_expiry", "card_cvv", "imported_note"];

/**
 * `value()` is undefined to keep what is stored, and "" to remove it.
 * @param {any} entry
 * @param {string} name
 */
function slot(entry, name) {
  const stored = entry?.secrets.includes(name) ? "••••••••" : entry?.fields[name];
  const isSecret = SECRETS.includes(name);
  const input = h(name === "note" ? "textarea" : "input", {
    class: "whole",
    type: isSecret && "password",
    autocomplete: name === "password" ? "new-password" : "off",
    spellcheck: "false",
    readonly: name === "imported_note",
    placeholder: stored,
  });
  const element = field(FIELDS[name], input);
  const toggle = button(_("Clear"), () => {
    input.disabled = !input.disabled;
    input.placeholder = input.disabled ? say(_("Cleared when you save")) : stored;
    input.value = "";
    toggle.ariaPressed = String(input.disabled);
  });

  if (stored) {
    toggle.ariaPressed = "false";
    toggle.ariaLabel = say(_("Clear: {field}", { field: FIELDS[name] }));
    element.append(h("div", { class: "row adding" }, input, toggle));
  }
  return {
    name,
    element,
    isStored: Boolean(stored),
    value: () => (input.disabled ? "" : input.value || undefined),
  };
}

/**
 * Fields that most entries do without.
 * @param {import("../words.js").Words} title
 * @param {ReturnType<typeof slot>[]} slots
 */
function more(title, slots) {
  return h(
    "details",
    { class: "vault-more", open: slots.some(({ isStored }) => isStored) },
    h("summary", {}, title),
    h(
      "div",
      { class: "stack" },
      slots.map(({ element }) => element),
    ),
  );
}

/** @param {any} [entry] */
export function editEntry(entry) {
  const slots = (/** @type {string[]} */ ...names) => names.map((name) => slot(entry, name));
  const label = h("input", { required: true, autocomplete: "off", value: entry?.label });
  const login = slots("username", "password");
  const codes = slots("totp");
  const card = slots("card_holder", "card_number", "card_expiry", "card_cvv");
  const rest = [
    ...slots("email", "phone", "note"),
    ...slots("imported_note").filter(({ isStored }) => isStored),
  ];
  const sites = namesField({ label: _("Sites"), names: entry?.sites });
  // On a phone any app can take another's label, so only its package binds.
  const suggestions = installedApps(state.android);
  const apps = namesField({ label: _("Apps"), names: entry?.apps, suggestions });

  async function submit() {
    const all = [...login, ...codes, ...card, ...rest];
    const saved = await request("vault.save", {
      id: entry?.id,
      revision: entry?.revision,
      label: label.value,
      fields: Object.fromEntries(all.map(({ name, value }) => [name, value()])),
      sites: sites.names(),
      apps: apps.names(),
    });

    if (saved.has_short_password) {
      toast(_("A password this short cannot be hidden from the model if an app shows it."));
    }
  }

  return sheet(
    { title: entry ? _("Edit the entry") : _("New entry"), action: _("Save"), submit },
    entry && h("p", { class: "soft" }, _("What is stored is never shown. Type only what changes.")),
    field(_("Label"), label),
    login.map(({ element }) => element),
    h(
      "div",
      {},
      more(_("One-time codes"), codes),
      more(_("Payment card"), card),
      more(_("Contact details and notes"), rest),
    ),
    h(
      "fieldset",
      { class: "part ruled stack" },
      h("legend", {}, _("Where Hob may type it without asking")),
      h("div", { class: "abreast" }, sites.element, apps.element),
      h("p", { class: "soft small" }, _("Anywhere else, Hob asks first. Name each subdomain.")),
    ),
  );
}
