// Taking in an export: handing it over, unlocking it, showing what it would do, and doing that.
import { h } from "../dom.js";
import { base64Of, request } from "../hob.js";
import { state } from "../state.js";
import { field, sheet } from "../ui.js";
import { _, say } from "../words.js";
import { newTicket, renew } from "./data-renewal.js";

const MAX_MB = 512;
const PIECE_BYTES = 3 << 20;

/**
 * @typedef {object} Preview
 * @property {boolean} [needs_passphrase]
 * @property {string} holds
 * @property {string} replaces
 * @property {any[]} grants The file's own rows, in which anything may stand.
 * @property {any[]} scenes
 */

/**
 * @param {File} file
 * @param {string} ticket
 */
async function upload(file, ticket) {
  if (file.size > MAX_MB * 1e6) {
    throw new Error(
      say(
        state.android
          ? _("The card takes at most {most} MB.", { most: MAX_MB })
          : _("The card takes at most {most} MB. End Hob, and use: hob import FILE", {
              most: MAX_MB,
            }),
      ),
    );
  }
  for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
    const base64 = await base64Of(file.slice(offset, offset + PIECE_BYTES));

    await request("data.upload", { ticket, offset, base64 });
  }
}

/**
 * All that the file would let Hob do unasked.
 * @param {Preview} preview
 */
function permitsOf({ grants, scenes }) {
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value : "");
  const appsOf = (/** @type {any} */ scene) =>
    [scene.apps].flat(2).map(text).filter(Boolean).join(", ");

  return [
    ...grants.map(({ control, site, app }) =>
      _("“{control}” in {place}", { control: text(control), place: text(site) || text(app) }),
    ),
    ...scenes
      .filter(appsOf)
      .map((scene) =>
        _("The scene “{name}”, in {apps}", { name: text(scene.name), apps: appsOf(scene) }),
      ),
  ];
}

/**
 * @param {File} file
 * @param {Preview} preview
 * @param {{ticket: string, passphrase: string}} args
 */
async function confirm(file, preview, args) {
  const permits = permitsOf(preview);
  const grants = h("input", { type: "checkbox" });
  const replace = preview.replaces !== "";
  /** @type {Promise<Preview> | undefined} */
  let work;
  const submit = () =>
    (work = renew("data.import", { ...args, replace, grants: grants.checked }).catch((error) => {
      work = undefined;
      throw error;
    }));

  await sheet(
    {
      title: _("Import “{name}”", { name: file.name }),
      action: replace ? _("Replace and import") : _("Import"),
      kind: replace ? "danger" : "primary",
      submit,
    },
    h("p", {}, _("It holds: {things}.", { things: preview.holds })),
    replace &&
      h(
        "p",
        { class: "banner bad" },
        _(
          "This erases what Hob has here: {things}, and its record. Export that first if you want to keep it.",
          { things: preview.replaces },
        ),
      ),
    permits.length > 0 &&
      h(
        "div",
        { class: "panel stack permits" },
        h("label", { class: "tick" }, grants, _("Also let Hob do these without asking:")),
        h(
          "ul",
          { class: "small" },
          permits.map((permit) => h("li", {}, permit)),
        ),
      ),
    h(
      "p",
      { class: "soft small" },
      _(
        "Import only a file that you trust: its notes, todos and scenes will count as your own. Whatever Hob is doing now is stopped.",
      ),
    ),
  );
  // Closing the sheet does not call back what has begun.
  return (await work)?.holds ?? "";
}

/**
 * @param {File} file
 * @returns {Promise<string>} What was imported, in words; "" if the person thought better of it.
 */
export async function importFile(file) {
  const args = { ticket: newTicket(), passphrase: "" };
  const typed = h("input", { type: "password", required: true, autocomplete: "off" });

  try {
    await upload(file, args.ticket);

    /** @type {Preview} */
    let preview = await request("data.preview", args);
    const unlock = async () => {
      args.passphrase = typed.value;
      preview = await request("data.preview", args);
    };

    if (preview.needs_passphrase) {
      const what = { title: _("This export is sealed"), action: _("Unlock"), submit: unlock };

      if (!(await sheet(what, field(_("Passphrase"), typed)))) return "";
    }
    return await confirm(file, preview, args);
  } finally {
    request("data.drop", args).catch(() => undefined);
  }
}
