// This computer's coding agents. board/ draws them.
import { h } from "../dom.js";
import { on, request } from "../hob.js";
import { paced, settled } from "../listing.js";
import { empty, heading } from "../ui.js";
import { _ } from "../words.js";
import { hookList } from "./agents-hooks.js";
import { boardPanel } from "./board/board.js";

const MINUTE_MS = 60000;

/** An agent waits for Hob's answer only while somebody can see its request. */
function lookOn() {
  let looking = new AbortController();

  function follow() {
    looking.abort();
    looking = new AbortController();
    if (!document.hidden) request("agents.look_on", {}, looking.signal).catch(() => undefined);
  }

  document.addEventListener("visibilitychange", follow);
  on("hello", follow);
  follow();
}

/** @param {HTMLElement} root */
function mount(root) {
  const hooks = hookList();
  const board = boardPanel(
    {
      diff: (pill, file) => request("agents.diff", { pill, file }),
      dismiss: (pill) => request("agents", { dismiss: pill }).then(() => root.focus()),
    },
    empty(
      _("No agent is at work"),
      _(
        "Install an agent's hooks below, and start it as usual. Its steps and changes then show here, and you can answer it from the desk or your phone.",
      ),
    ),
  );
  let known = {};
  const refreshSoon = paced(root, refresh);

  /** @param {object} news */
  function draw(news) {
    known = { ...known, ...news };
    board.show(known);
  }

  async function refresh() {
    const { sessions = [], usage, services } = await request("agents.board");
    // The card's own frame shows how Hob is.
    const others = sessions.filter((/** @type {any} */ { pillId }) => pillId !== "agent_hob");

    draw({ sessions: others, usage, services });
  }

  /** They are in the store, which may be slow to open. */
  async function refreshWeeks() {
    const { weeks } = await request("agents.history").catch(() => ({}));

    draw({ weeks });
  }

  root.append(
    heading(
      _("Agents"),
      _("What your coding agents are doing, and what they changed."),
      h("a", { class: "button", href: "#phone/services" }, _("Service cards")),
    ),
    board.element,
    hooks.element,
  );
  on("board", refreshSoon);
  on(
    "board",
    settled(() => root.hidden || refreshWeeks()),
  );
  on("language", () => root.hidden || hooks.refresh());
  addEventListener("focus", () => root.hidden || hooks.refresh());
  setInterval(refreshSoon, MINUTE_MS);
  return { show: () => Promise.all([refresh().then(refreshWeeks), hooks.refresh()]) };
}

/** @type {import("../router.js").View} */
export default { name: "agents", title: _("Agents"), icon: "agents", start: lookOn, mount };
