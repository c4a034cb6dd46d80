import { fill, h } from "../dom.js";
import { base64Of, request } from "../hob.js";
import * as lists from "../listing.js";
import { button, empty, field, heading, iconButton, sheet } from "../ui.js";
import { _ } from "../words.js";
import { editEntry, FIELDS } from "./vault-editor.js";

/** Enough of a file for Hob to see that it is too large, and little enough for one frame. */
const MAX_SENT_BYTES = 8e6;

/** @param {any} entry */
function remove({ id, revision, label }) {
  return sheet(
    {
      title: _("Remove “{label}”?", { label }),
      action: _("Remove"),
      kind: "danger",
      submit: () => request("vault.remove", { id, revision }),
    },
    h("p", {}, _("This cannot be undone.")),
  );
}

/**
 * @param {string} name
 * @param {any} result
 */
function importReport(name, result) {
  /** @type {string[]} */
  const remarks = result.remarks;

  return [
    h(
      "strong",
      {},
      _("{added} added, {extended} extended, {known} already there, {skipped} skipped.", result),
    ),
    result.renamed > 0 &&
      h("p", {}, _("Where a label was taken, the new entry got a number, and the old one stays.")),
    remarks.length > 0 && h("pre", { tabindex: 0 }, remarks.join("\n")),
    h(
      "p",
      { class: "banner warn" },
      _("{name} holds your passwords in the clear. Delete it now.", { name }),
    ),
  ];
}

/** @param {HTMLElement} report */
function importFile(report) {
  const picker = h("input", { type: "file", required: true, accept: ".csv,.tsv,.txt" });
  const help = _("A CSV export of Bitwarden, KeePassXC, Chrome or Firefox. It replaces nothing.");

  async function submit() {
    const [file] = picker.files ?? [];
    const base64 = await base64Of(file.slice(0, MAX_SENT_BYTES));
    const result = await request("vault.import", { name: file.name, base64 });

    fill(report, importReport(file.name, result));
  }

  return sheet(
    { title: _("Import passwords"), action: _("Import"), submit },
    field(_("File"), picker, help),
  );
}

/**
 * @param {any} entry
 * @param {(action: Promise<unknown>) => unknown} after
 */
function row(entry, after) {
  const { card_last4, ...fields } = entry.fields;
  const places = [...entry.sites, ...entry.apps];
  /** @type {Record<string, import("../words.js").Words | undefined>} */
  const kinds = {
    password: FIELDS.password,
    totp: _("One-time codes"),
    card_number: _("Card ending in {digits}", { digits: card_last4 }),
    imported_note: FIELDS.imported_note,
  };

  return [
    h(
      "div",
      { class: "grow stack entry" },
      h(
        "div",
        { class: "row" },
        h("strong", {}, entry.label),
        Object.entries(kinds).map(
          ([name, words]) => entry.secrets.includes(name) && h("span", { class: "chip" }, words),
        ),
      ),
      lists.remarks(
        ...Object.values(fields),
        ...places,
        places.length === 0 && entry.secrets.length > 0 && _("Hob asks before each use."),
      ),
    ),
    h(
      "div",
      { class: "row" },
      iconButton("edit", _("Edit"), () => after(editEntry(entry))),
      iconButton("remove", _("Remove"), () => after(remove(entry))),
    ),
  ];
}

function keystoreNotice() {
  return h(
    "p",
    { class: "banner warn", hidden: true },
    _(
      "No keyring is running to hold the vault's key. Start one, or choose in the settings to keep keys in a file, beside the vault.",
    ),
    " ",
    h("a", { href: "#settings/keystore" }, _("Settings")),
  );
}

/** @type {import("../router.js").View} */
export default {
  name: "vault",
  title: _("Vault"),
  icon: "vault",
  mount(root) {
    const search = lists.searchBox(_("Search labels, sites and apps"), () => entries.restart());
    const filters = h("div", { class: "row", hidden: true }, search.element);
    const report = h("div", { class: "panel stack report", role: "status" });
    const notice = keystoreNotice();
    let total = 0;
    const entries = lists.listing({
      async load(range) {
        const found = await request("vault.list", { ...range, query: search.input.value });

        total = found.total;
        filters.hidden = total === 0 && !search.input.value;
        notice.hidden = !found.lacks_keystore;
        add.disabled = bring.disabled = found.lacks_keystore;
        return found.items;
      },
      row: (entry) => row(entry, entries.after),
      none: () =>
        total > 0
          ? empty(_("No entry matches"), _("User names and notes are not searched."))
          : empty(
              _("The vault is empty"),
              _("Add a login or a card, or import them from your password manager."),
            ),
    });
    const bring = button(_("Import"), () => entries.after(importFile(report)), { icon: "upload" });
    const add = button(_("New entry"), () => entries.after(editEntry()), {
      kind: "primary",
      icon: "add",
    });

    root.append(
      heading(
        _("Vault"),
        _("Passwords that Hob can type, and the model never sees."),
        h("div", { class: "row" }, bring, add),
      ),
      lists.hubNotice(_("Hob thinks on a hub, but this vault stays on this device.")),
      notice,
      report,
      filters,
      entries.element,
    );
    lists.followChanges(root, entries.refresh, "settings");
    return { show: entries.refresh, hide: () => fill(report) };
  },
};
