// The computer that this Hob has joined, as a phone does. docs/link-board.md has the topic `joined`.
import { h } from "../dom.js";
import { on, request } from "../hob.js";
import { paced, sections } from "../listing.js";
import { heading } from "../ui.js";
import { _ } from "../words.js";
import { activity } from "./computer/activity.js";
import { connection } from "./computer/connection.js";
import { conversation } from "./computer/conversation.js";
import { joining } from "./computer/joining.js";
import { standing } from "./computer/standing.js";

const AGEING_MS = 20000;

/** @param {HTMLElement} root */
function mount(root) {
  const doorstep = joining(root);
  const parts = { agents: activity(), chat: conversation(), connection: connection(root) };
  const status = standing(parts.connection.check);
  const tabs = sections("computer", parts);
  const inside = h("div", { class: "stack", hidden: true }, status.element, tabs.elements);
  const refreshSoon = paced(root, refresh);

  async function refresh() {
    const computer = await request("joined.status");

    inside.hidden = !computer.joined;
    for (const part of [doorstep, status, ...Object.values(parts)]) part.show(computer);
  }

  /** @param {string} detail */
  async function show(detail) {
    tabs.show(detail);
    await refresh();
  }

  root.append(
    heading(_("My computer"), _("Follow and answer the agents on another computer.")),
    doorstep.element,
    inside,
  );
  on("board", ({ topic }) => topic === "joined" && refreshSoon());
  on("language", refreshSoon);
  setInterval(refreshSoon, AGEING_MS);
  return { show };
}

/** @type {import("../router.js").View} */
export default { name: "computer", title: _("My computer"), icon: "computer", mount };
