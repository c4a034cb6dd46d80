// The frame around the views: Hob's face and what it is doing, the menu, and its notices.
import { quitButton, settleOnAndroid } from "./android.js";
import { fill, h } from "./dom.js";
import { on, request } from "./hob.js";
import { icon } from "./icons.js";
import { portrait } from "./portrait.js";
import { questions } from "./questions.js";
import { route } from "./router.js";
import { state } from "./state.js";
import { button, iconButton, toast } from "./ui.js";
import agents from "./views/agents.js";
import chat from "./views/chat.js";
import check from "./views/check.js";
import computer from "./views/computer.js";
import data from "./views/data.js";
import files from "./views/files.js";
import looks from "./views/looks.js";
import meetings from "./views/meetings.js";
import notebook from "./views/notebook.js";
import pages from "./views/pages.js";
import phone from "./views/phone.js";
import scenes from "./views/scenes.js";
import settings from "./views/settings.js";
import todos from "./views/todos.js";
import trust from "./views/trust.js";
import vault from "./views/vault.js";
import wake from "./views/wake.js";
import welcome from "./views/welcome.js";
import { _ } from "./words.js";

const menu = [
  [chat, pages, meetings, files],
  [notebook, todos, scenes, vault],
  [agents, phone, computer],
  [looks, wake, trust],
  [settings, check, data],
];

/** These are about a computer's folders, its coding agents, and its end of the link. */
const desktopOnly = [files, agents, phone];

function doing() {
  if (!state.connected) return _("Not connected");
  if (state.questions.length > 0) return _("Waiting for you");
  if (state.driving) return _("Using the screen");
  if (state.walking) return _("Moving the dog");
  if (state.recording) return _("Recording");
  if (state.mood === "listening") return _("Listening");
  return state.busy ? _("Working") : _("Ready");
}

function notice() {
  if (state.isSignedOut && !state.android) {
    return _("This tab is no longer signed in. Run “hob card --url”, and open that address here.");
  }
  if (!state.connected) return _("Hob is not answering. The card goes on when it is back.");
  return state.driving && _("Hob is using the screen. Until it is done, the card changes nothing.");
}

/** @param {import("./router.js").View} view */
function link(view) {
  return h("a", { href: `#${view.name}` }, icon(view.icon), view.title);
}

/**
 * Nothing behind a sheet can be used, so these move into the topmost one, and back when it closes.
 * @param {HTMLElement[]} elements
 */
function keepInReach(...elements) {
  const lodge = h("div", { class: "lodge" });
  const places = elements.map(() => new Comment());

  elements.forEach((element, i) => element.before(places[i]));
  on("modal", ({ top }) => {
    elements.forEach((element, i) => (top ? lodge.append(element) : places[i].after(element)));
    top?.prepend(lodge);
  });
}

export function buildShell() {
  const groups = menu.map((group) =>
    group.filter((view) => !state.android || !desktopOnly.includes(view)),
  );
  const views = [...groups.flat(), welcome];
  const status = h("p", { class: "soft small" });
  const banner = h("p", { class: "banner warn" });
  const camera = h(
    "p",
    { class: "banner bad filming", hidden: true },
    _("Hob's camera is on"),
    button(_("Turn off"), () => request("camera.off")),
  );
  const stop = button(_("Stop the task"), () => request("stop"), {
    kind: "danger halt",
    icon: "stop",
  });
  const toggle = iconButton("menu", _("Menu"), () => open(!shell.matches(".open")), "quiet menu");
  const notices = h("div", { class: "notices", role: "status" }, banner, camera);
  const tray = questions();
  const stage = h("main", {}, notices, tray);
  const enter = () => stage.querySelector("div.view:not([hidden])");
  const nav = h(
    "nav",
    { onclick: () => open(false) },
    groups.map((group) => h("div", {}, group.map(link))),
    state.android && quitButton(),
  );
  const shell = h(
    "div",
    { class: "shell" },
    h(
      "header",
      { class: "rail" },
      button(_("Skip the menu"), () => /** @type {HTMLElement} */ (enter()).focus(), {
        kind: "skip",
      }),
      h(
        "div",
        { class: "masthead" },
        portrait({ size: 52 }),
        h("div", { class: "grow" }, h("strong", {}, "Hob"), status),
        toggle,
      ),
      nav,
      stop,
    ),
    stage,
  );

  /** @param {boolean} isOpen */
  function open(isOpen) {
    shell.classList.toggle("open", isOpen);
    toggle.setAttribute("aria-expanded", String(isOpen));
  }

  function update() {
    fill(status, doing());
    fill(banner, notice());
    camera.hidden = !state.filming || !state.connected;
    stop.hidden = !state.busy && !state.driving && !state.walking;
  }

  if (state.android) settleOnAndroid();
  document.body.prepend(shell);
  keepInReach(stop, notices, tray);
  shell.addEventListener("keydown", ({ key }) => key === "Escape" && open(false));
  on("state", update);
  // At a phone's width the open menu hides the questions.
  on("approval.open", () => open(false));
  on("notice", ({ text, for_terminal }) => for_terminal || toast(text));
  on("inbox.new", ({ text, device }) => device || toast(text));
  views.forEach((view) => view.start?.());
  route(views, stage, (view) => {
    open(false);
    for (const item of nav.querySelectorAll("a")) {
      if (item.hash === `#${view.name}`) item.setAttribute("aria-current", "page");
      else item.removeAttribute("aria-current");
    }
  });
}
