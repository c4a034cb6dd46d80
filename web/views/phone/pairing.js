// The sheet with a pairing code. The code is a secret: it is made on a click, is never text on the
// page, and goes as soon as it is used or nobody can be said to be looking.
import { h } from "../../dom.js";
import { on, request } from "../../hob.js";
import { state } from "../../state.js";
import { button, sheet, toast } from "../../ui.js";
import { _, say } from "../../words.js";

const SHOWN_MS = 3 * 60 * 1000;
const QUIET_ZONE = 4;
const MODULE_PIXELS = 5;

/** @param {string[]} rows Of "0" and "1", which is dark. */
function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const pixels = side * MODULE_PIXELS;
  const canvas = h("canvas", {
    class: "qr",
    width: pixels,
    height: pixels,
    role: "img",
    "aria-label": _("The pairing code"),
  });
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

  // Black on white in both themes, since not every scanner reads the reverse.
  brush.scale(MODULE_PIXELS, MODULE_PIXELS);
  brush.fillStyle = "white";
  brush.fillRect(0, 0, side, side);
  brush.fillStyle = "black";
  rows.forEach((row, y) =>
    [...row].forEach(
      (bit, x) => bit === "1" && brush.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1),
    ),
  );
  return canvas;
}

/** @param {string} id */
async function phoneOf(id) {
  const { phones = [] } = await request("link.status");

  return phones.find((/** @type {any} */ phone) => phone.id === id);
}

/** @param {any} phone */
export function hasConnected(phone) {
  return Boolean(phone?.connected || phone?.seen_at);
}

/**
 * @typedef {object} Occasion
 * @property {import("../../words.js").Words} title
 * @property {import("../../words.js").Words} steps
 * @property {import("../../words.js").Words} caution
 * @property {import("../../dom.js").Child} [banner]
 * @property {() => Promise<string | undefined>} arrival The phone's name, once it has connected.
 * @property {number} [pollMs] Where no event tells of that.
 */

/**
 * @param {{link: string, qr: string[]}} code
 * @param {Occasion} occasion
 * @returns {Promise<boolean>} False if it was cancelled.
 */
export async function showCode({ link, qr }, { title, steps, caution, banner, arrival, pollMs }) {
  const showing = new AbortController();
  const { signal } = showing;
  const copy = button(_("Copy the link"), copyLink, { icon: "copy" });
  const body = h(
    "div",
    { class: "pairing" },
    qrCode(qr),
    h("div", { class: "stack" }, h("p", {}, steps), h("p", { class: "soft small" }, caution), copy),
  );
  const putAway = () => body.closest("dialog")?.close("done");
  const timer = setTimeout(putAway, SHOWN_MS);
  const poll = pollMs && setInterval(greet, pollMs);

  async function copyLink() {
    await navigator.clipboard.writeText(link);
    copy.lastChild?.replaceWith(say(_("Copied.")));
  }

  async function greet() {
    const name = await arrival().catch(() => undefined);

    if (!name || signal.aborted) return;
    toast(_("{name} is paired.", { name }));
    putAway();
  }

  on("board", ({ topic }) => topic === "phones" && greet(), signal);
  on("state", () => state.driving && putAway(), signal);
  addEventListener("cardclosed", putAway, { signal });
  addEventListener("hashchange", putAway, { signal });

  const isKept = await sheet({ title, action: _("Done") }, banner, body);
  showing.abort();
  clearTimeout(timer);
  clearInterval(poll);
  return isKept;
}

/** Cancelling revokes a code that no phone has used. */
export async function pair() {
  const code = await request("link", { do: "pair" });

  async function arrival() {
    const phone = await phoneOf(code.id);

    return hasConnected(phone) ? phone.device || phone.name : undefined;
  }

  const isKept = await showCode(code, {
    title: _("Pair a phone"),
    steps: _("Scan this in Hob or Coucou on the phone, and confirm."),
    caution: _(
      "The phone must be on this network. Whoever has this code can approve as you, so show it to nobody.",
    ),
    banner:
      code.host === "127.0.0.1" &&
      h(
        "p",
        { class: "banner warn" },
        _("This computer is on no network, so no phone can reach it. Join one, and pair again."),
      ),
    arrival,
  });
  if (!isKept && !(await arrival())) await request("link", { do: "revoke", phone: code.id });
}
