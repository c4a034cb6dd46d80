// The conversation. It follows every turn on this device, wherever that was asked for.
import { fill, h } from "../dom.js";
import { bytesOf, HobError, on, request } from "../hob.js";
import { icon } from "../icons.js";
import { state } from "../state.js";
import { attempt, button, toast, toastError } from "../ui.js";
import { _, figure } from "../words.js";
import { composer } from "./chat/composer.js";
import { greeting } from "./chat/greeting.js";
import { Log } from "./chat/log.js";

const NEAR_END_PX = 80;
const CHANGERS = ["history_clear", "history_erase", "topics_remove"];

/**
 * Keeps the newest words in view, unless the reader has scrolled back.
 * @param {HTMLElement} scroller
 * @param {HTMLElement} content
 */
function followEnd(scroller, content) {
  let isAtEnd = true;
  let lastTop = 0;
  const observer = new ResizeObserver(() => {
    if (isAtEnd && content.querySelector(".exchange")) scroller.scrollTo(0, scroller.scrollHeight);
  });

  scroller.addEventListener("scroll", () => {
    const { scrollHeight, scrollTop, clientHeight } = scroller;

    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) isAtEnd = true;
    else if (scrollTop < lastTop) isAtEnd = false;
    lastTop = scrollTop;
  });
  content.addEventListener("click", () => (isAtEnd &&= state.busy));
  observer.observe(content);
  observer.observe(scroller);
  return () => (isAtEnd = true);
}

/**
 * Shows each turn as it happens.
 * @param {Log} log
 * @param {(text: string) => {photos: string[], names: string[]}} attachedTo
 */
function followTurns(log, attachedTo) {
  /** @type {import("./chat/exchange.js").Exchange | undefined} */
  let turn;
  const isShown = (/** @type {any} */ event) => !event.device && event.caller !== "silent_turn";
  const isOwn = (/** @type {any} */ call) => call.caller === (state.remote ? "guest" : turn?.trust);

  on("turn.start", (event) => {
    turn = isShown(event) ? log.begin(event.caller) : undefined;
    if (event.caller === "user_turn") {
      const { photos, names } = attachedTo(event.text);

      turn?.ask(event.text, photos, names);
    }
    turn?.busy(_("Thinking"));
  });
  on("turn.step", () => turn?.busy(_("Thinking")));
  on("turn.text", (piece) => turn?.stream(piece));
  on("turn.say", ({ text }) => turn?.remark(text));
  on("tool.start", (call) => isOwn(call) && turn?.busy(call.doing));
  on("tool.end", (call) => isOwn(call) && turn?.step(call));
  on("progress", ({ text, done, total }) => {
    turn?.busy([
      text,
      total > 0 && " ",
      total > 0 && figure(Math.floor((100 * done) / total)),
      total > 0 && "%",
    ]);
  });
  on("page", ({ id, title }) => {
    turn?.add(h("a", { class: "button", href: `#pages/${id}` }, icon("pages"), title));
  });
  on("lost", () => turn?.end({}));
  on("turn.end", (event) => {
    const ended = turn;

    turn = undefined;
    ended?.end(event);
    if (ended && !ended.request && !ended.answer && !event.error) log.drop(ended);
    // Without one, this tab came late, or a review may have folded topics.
    else if (!state.remote) attempt(() => (ended ? log.identify(ended) : log.load()));
  });
}

function sceneChip() {
  const chip = h("div", { class: "row" });

  /** @param {{title?: string | null} | null} scene */
  function show(scene) {
    fill(
      chip,
      scene?.title && [
        h("a", { class: "chip accent", href: "#scenes" }, scene.title),
        button(_("Leave the scene"), () => request("scenes.leave"), { kind: "quiet" }),
      ],
    );
  }

  async function load() {
    const { active, scenes } = await request("scenes.list");

    show(scenes.find((/** @type {any} */ scene) => scene.name === active));
  }

  on("scene", show);
  on("ready", () => attempt(load));
  attempt(load);
  return chip;
}

/**
 * Fetches what the person has shared with the Android app.
 * @param {(files: File[]) => Promise<unknown>} attach
 */
async function takeShared(attach) {
  while (state.android) {
    const { name, type, base64 } = await request("android.shared").catch(() => ({}));
    if (!name) return;
    await attach([new File([bytesOf(base64)], name, { type })]);
  }
}

/** @type {import("../router.js").View} */
export default {
  name: "chat",
  title: _("Chat"),
  icon: "chat",
  mount(root) {
    /** Of the requests that this tab has sent, until their turns start. */
    const unstarted = new Map();
    const writing = composer(async (text, photos, documents) => {
      unstarted.set(text, { photos, names: documents.map(({ name }) => name) });
      toEnd();
      try {
        await request("chat.ask", {
          text,
          photos: photos.map((photo) => photo.split(",")[1]),
          documents,
        });
      } catch (error) {
        // A turn shows its own error, and its words stay on the page.
        if (unstarted.delete(text)) toastError(error);
        else if (error instanceof HobError && error.code === "stopped") return;
        throw error;
      }
    });
    const log = new Log(greeting(writing.focus), writing.draft);
    const scroller = h(
      "div",
      { class: "scroller", tabindex: 0, role: "region", "aria-label": _("Messages") },
      log.element,
    );
    const toEnd = followEnd(scroller, log.element);
    const afresh = () => log.afresh().then(writing.focus);

    followTurns(log, (text) => {
      const attached = unstarted.get(text) ?? { photos: [], names: [] };

      unstarted.delete(text);
      return attached;
    });
    on("tool.end", ({ name }) => CHANGERS.includes(name) && attempt(() => log.load()));
    on("ready", () => attempt(() => log.load()));
    on("ready", () => takeShared(writing.attach));
    on("shared", () => takeShared(writing.attach));
    takeShared(writing.attach);
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => {
      const dropped = event.dataTransfer;

      if (dropped?.files.length) {
        event.preventDefault();
        writing.attach([...dropped.files]);
      } else if (dropped?.types.includes("text/uri-list") && !dropped.getData("text/plain")) {
        // Newer WebKitGTK withholds a dropped file from the page.
        event.preventDefault();
        toast(
          _("This window cannot take a dropped file. Use “Attach files”, or paste the picture."),
        );
      }
    });
    root.append(
      h(
        "div",
        { class: "bar row" },
        h("h1", { class: "grow" }, _("Chat")),
        sceneChip(),
        button(_("Start afresh"), afresh, { kind: "quiet", icon: "add" }),
      ),
      scroller,
      writing.element,
    );
    attempt(() => log.load());
    return { show: writing.focus };
  },
};
