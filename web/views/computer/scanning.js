// On the phone: pairing by a code. The core scans it, and has Android ask whether to join.
import { request } from "../../hob.js";
import { button } from "../../ui.js";

/**
 * @param {import("../../words.js").Words} label
 * @param {(joined: "computer" | "hub") => unknown} [then]
 * @param {string} [kind]
 */
export function scanButton(label, then, kind = "primary") {
  async function scan() {
    const { joined } = await request("pairing.scan");

    if (joined) await then?.(joined);
  }

  return button(label, scan, { kind });
}
