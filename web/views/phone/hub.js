// The devices that think on this Hob, and the code with which a phone becomes one.
import { h } from "../../dom.js";
import { request } from "../../hob.js";
import { icon } from "../../icons.js";
import { listing, remarks, within } from "../../listing.js";
import { button, empty, field, sheet } from "../../ui.js";
import { _, moment } from "../../words.js";
import { showCode } from "./pairing.js";

const POLL_MS = 1000;

/** @param {any} body */
function forget({ name, device_id }) {
  async function submit() {
    const { token, shared } = await request("hub.forget", { name: device_id });

    if (!shared) await request("hub.revoke", { name: token }).catch(ignoreMissing);
  }

  return sheet(
    { title: _("Forget “{name}”?", { name }), action: _("Forget"), kind: "danger", submit },
    h("p", {}, _("It is disconnected at once, and needs a new code to come back.")),
  );
}

/** @param {any} error */
function ignoreMissing(error) {
  if (error.code !== "not_found") throw error;
}

/** @param {string} token */
async function holderOf(token) {
  const { bodies } = await request("hub.status");

  return bodies.find((/** @type {any} */ body) => body.token === token && body.connected)?.name;
}

/**
 * Cancelling revokes a code that no phone has used.
 * @param {import("./switches.js").Panel} panel
 */
async function invite(panel) {
  const isLocal = /^(127\.|\[?::1|localhost)/.test(panel.value("listen") ?? "localhost");
  const input = h("input", { required: true, value: "phone", spellcheck: "false" });
  /** @type {any} */
  let invitation;

  async function submit() {
    if (isLocal) await request("settings.set", { key: "listen", value: "0.0.0.0" });
    invitation = await request("hub.invite", { name: input.value.trim() });
  }

  const isMade = await sheet(
    { title: _("Add a phone"), action: _("Show the code"), submit },
    field(_("Name"), input),
    isLocal &&
      h("p", {}, _("Hob then listens on your network, and admits only those who have a token.")),
  );
  if (!isMade) return;

  const { name } = invitation;
  const isKept = await showCode(invitation, {
    title: _("Add a phone"),
    steps: _("Scan this in Hob on the phone, or with its camera, and confirm."),
    caution: _(
      "The phone must be on this network. Whoever has this code can speak to Hob as you, so show it to nobody.",
    ),
    arrival: () => holderOf(name),
    pollMs: POLL_MS,
  });
  if (!isKept && !(await holderOf(name))) await request("hub.revoke", { name });
}

/** @param {import("./switches.js").Panel} panel */
export function hub(panel) {
  const add = button(_("Add a phone"), () => list.after(invite(panel)), {
    kind: "primary",
    icon: "add",
  });
  const notServing = h(
    "p",
    { class: "banner", hidden: true },
    _("This Hob is not serving as a hub. End it, and start it again with “hob hub”."),
  );
  const list = listing({ load, row, none });

  /** @param {{skip: number, limit: number}} range */
  async function load(range) {
    const { url, bodies } = await request("hub.status");

    notServing.hidden = Boolean(url);
    add.hidden = !url;
    return within(bodies, range);
  }

  /** @param {any} body */
  function row(body) {
    const { name, kind, connected, seen } = body;

    return [
      icon("phone"),
      h(
        "div",
        { class: "grow" },
        h(
          "div",
          { class: "row" },
          h("strong", {}, name),
          connected && h("span", { class: "chip good" }, _("Connected")),
        ),
        remarks(kind, !connected && seen && _("Last seen {time}", { time: moment(seen) })),
      ),
      button(_("Forget"), () => list.after(forget(body))),
    ];
  }

  function none() {
    return empty(
      _("No device thinks here"),
      _("Hob on your phone can use this computer's model and notebook. It then needs no API key."),
    );
  }

  return {
    title: _("Hub"),
    element: h(
      "div",
      { class: "stack" },
      notServing,
      h("div", { class: "row" }, h("h2", { class: "grow" }, _("Devices that think here")), add),
      list.element,
    ),
    refresh: list.refresh,
  };
}
