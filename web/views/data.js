// Moving Hob, and making it forget.
import { fill, h } from "../dom.js";
import { request } from "../hob.js";
import { icon } from "../icons.js";
import { state } from "../state.js";
import { button, download, field, heading, messageOf, sheet } from "../ui.js";
import { _, say } from "../words.js";
import { importFile } from "./data-import.js";
import { newTicket, renew } from "./data-renewal.js";

/** @typedef {import("../words.js").Words} Words */
/** @typedef {() => Promise<Words | undefined>} Deed What it has to say if it was done. */

/**
 * One of two or more ways, with its consequence.
 * @param {HTMLInputElement} input
 * @param {Words} title
 * @param {Words} about
 */
function option(input, title, about) {
  return h(
    "label",
    { class: "option" },
    input,
    h("span", {}, h("strong", {}, title), h("span", { class: "soft small" }, about)),
  );
}

/** @type {Deed} */
async function exportAll() {
  const sealed = h("input", { type: "radio", name: "form", checked: true });
  const secret = { type: "password", required: true, autocomplete: "new-password" };
  const [passphrase, again] = [h("input", secret), h("input", secret)];
  const fields = h(
    "fieldset",
    { class: "part stack" },
    field(_("Passphrase"), passphrase, _("If it is lost, nobody can open the file.")),
    field(_("The same again"), again),
  );
  let said;

  async function submit() {
    if (sealed.checked && passphrase.value !== again.value) {
      throw new Error(say(_("The two passphrases differ. Try again.")));
    }

    const { path, holds } = await request(
      "data.export",
      sealed.checked ? { passphrase: passphrase.value } : {},
    );
    const name = `hob-${new Date().toLocaleDateString("sv")}.${sealed.checked ? "sealed" : "json"}`;

    if (await download(name, path)) said = _("Exported: {things}.", { things: holds });
  }

  await sheet(
    { title: _("Export"), action: _("Download"), submit },
    h(
      "div",
      {
        class: "options",
        role: "radiogroup",
        "aria-label": _("Export"),
        onchange: () => (fields.hidden = fields.disabled = !sealed.checked),
      },
      option(sealed, _("Sealed"), _("Encrypted with a passphrase. It holds the vault too.")),
      option(
        h("input", { type: "radio", name: "form" }),
        _("Readable"),
        _("JSON that whoever gets it can read. The vault is left out."),
      ),
    ),
    fields,
  );
  return said;
}

/** @type {Deed} */
async function clearChat() {
  const erase = h("input", { type: "radio", name: "depth" });
  const submit = () =>
    request(erase.checked ? "data.erase_chat" : "data.clear_chat", { all: true });
  const isDone = await sheet(
    { title: _("Clear the chat"), action: _("Clear the chat"), kind: "danger", submit },
    h(
      "div",
      { class: "options", role: "radiogroup", "aria-label": _("Clear the chat") },
      option(
        h("input", { type: "radio", name: "depth", checked: true }),
        _("Start afresh"),
        _("Hob begins a new conversation. What was said stays on record."),
      ),
      option(erase, _("Erase it all"), _("All that was said goes for good, with its topics.")),
    ),
    h("p", { class: "soft small" }, _("Either way the notebook, the todos and the pages stay.")),
  );

  if (!isDone) return undefined;
  return erase.checked
    ? _("All that was said has been erased.")
    : _("The next request starts a fresh conversation.");
}

/**
 * @param {string} tone
 * @param {Words} title
 * @param {Words[]} items
 */
function fate(tone, title, items) {
  return h(
    "div",
    { class: `banner ${tone}` },
    h("h3", {}, title),
    h(
      "ul",
      { class: "small" },
      items.map((item) => h("li", {}, item)),
    ),
  );
}

/** @type {Deed} */
async function reset() {
  const word = _("erase");
  const typed = h("input", { autocomplete: "off", spellcheck: "false", required: true });

  async function submit() {
    if (typed.value.trim().toLowerCase() !== word()) {
      throw new Error(say(_("Nothing was erased. To go ahead, type “{word}”.", { word })));
    }
    await renew("data.reset", { ticket: newTicket() });
    // The other views still hold what has just been erased.
    history.replaceState(null, "", "#welcome");
    location.reload();
  }

  await sheet(
    { title: _("Factory reset"), action: _("Erase everything"), kind: "danger", submit },
    h(
      "div",
      { class: "fates" },
      fate("bad", _("Goes for good"), [
        _("Conversations, notes, todos, pages, scenes and meetings"),
        _("The vault, grants, the record and the wake phrase"),
        _("Settings, API keys, MCP servers, and other programs' tokens"),
      ]),
      fate("", _("Stays"), [
        _("Exports and pages that you saved"),
        ...(state.android
          ? [_("What you have allowed Hob in Android's settings")]
          : [_("Downloaded models and voices"), _("The autostart entry and the GNOME extension")]),
      ]),
    ),
    field(_("Type “{word}” to confirm", { word }), typed),
  );
  return undefined;
}

/**
 * @param {{icon: import("../icons.js").IconName, title: Words, about: Words}} what
 * @param {(run: (deed: Deed) => Promise<void>) => import("../dom.js").Leaf[]} controls
 */
function task(what, controls) {
  const outcome = h("p", { role: "status", class: "banner" });

  /** @param {Deed} deed */
  async function run(deed) {
    fill(outcome);
    try {
      fill(outcome, await deed());
      outcome.className = "banner good";
    } catch (error) {
      fill(outcome, messageOf(error));
      outcome.className = "banner bad";
    }
  }

  return h(
    "li",
    {},
    h("span", { class: "badge" }, icon(what.icon)),
    h(
      "div",
      { class: "grow" },
      h("h3", {}, what.title),
      h("p", { class: "soft small" }, what.about),
    ),
    controls(run),
    outcome,
  );
}

/** @param {(deed: Deed) => Promise<void>} run */
function importControls(run) {
  const chooser = h("input", { type: "file", hidden: true });
  const opener = button(_("Import…"), () => chooser.click());

  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];

    chooser.value = "";
    if (!file) return;
    opener.setAttribute("aria-busy", "true");
    await run(async () => {
      const holds = await importFile(file);

      return holds && _("Imported: {things}.", { things: holds });
    });
    opener.removeAttribute("aria-busy");
  });
  return [opener, chooser];
}

/** @param {HTMLElement} root */
function mount(root) {
  root.append(
    heading(
      _("Your data"),
      state.android
        ? _("All that Hob remembers is on this phone, and is yours to move or erase.")
        : _("All that Hob remembers is on this computer, and is yours to move or erase."),
    ),
    h(
      "section",
      {},
      h("h2", {}, _("Moving")),
      h(
        "ul",
        { class: "list" },
        task(
          {
            icon: "download",
            title: _("Export"),
            about: _(
              "Save Hob to one file, as a backup or for another device. Settings and API keys are never in it.",
            ),
          },
          (run) => [button(_("Export…"), () => run(exportAll))],
        ),
        task(
          {
            icon: "upload",
            title: _("Import"),
            about: _(
              "Take in an export. You will see what it holds and what it would replace before anything changes.",
            ),
          },
          importControls,
        ),
      ),
    ),
    h(
      "section",
      { class: "forgetting" },
      h("h2", {}, _("Forgetting")),
      h(
        "ul",
        { class: "list" },
        task(
          {
            icon: "chat",
            title: _("Clear the chat"),
            about: _("Start a fresh conversation, or erase all that was said."),
          },
          (run) => [button(_("Clear…"), () => run(clearChat), { kind: "danger" })],
        ),
        task(
          {
            icon: "remove",
            title: _("Factory reset"),
            about: _("Erase all that Hob remembers, with its settings and keys."),
          },
          (run) => [button(_("Reset…"), () => run(reset), { kind: "danger" })],
        ),
      ),
    ),
  );
  return {};
}

/** @type {import("../router.js").View} */
export default { name: "data", title: _("Your data"), icon: "data", mount };
