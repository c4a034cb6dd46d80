// Meetings: their list at #meetings, and one transcript at #meetings/ID.
import { fill, h } from "../dom.js";
import { HobError, on, request } from "../hob.js";
import { icon } from "../icons.js";
import { go } from "../router.js";
import { state } from "../state.js";
import {
  attempt,
  button,
  download,
  empty,
  field,
  heading,
  iconButton,
  sheet,
  toast,
} from "../ui.js";
import { _, moment } from "../words.js";

/**
 * @typedef {object} Stretch
 * @property {number} index
 * @property {string} kind
 * @property {number} from_ms
 * @property {number} to_ms
 * @property {string} text
 */

/**
 * @typedef {object} Meeting
 * @property {number} id
 * @property {string} title
 * @property {number} started_at
 * @property {number} ended_at
 * @property {boolean} speakers
 * @property {boolean} recording Also while its last sound is being recognised.
 * @property {string} [stopped_by]
 * @property {Stretch[]} stretches
 */

/** How near the end a reader must be for the transcript to scroll along. */
const FOLLOW_PX = 80;

/** @type {Record<string, import("../words.js").Phrase>} */
const GAPS = {
  no_microphone: _("the microphone was gone"),
  no_speakers: _("the speakers could not be recorded"),
  no_sound: _("no sound came; the computer may have slept"),
};

/** @param {number} ms */
function clock(ms) {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, "0");

  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

/**
 * @param {Meeting} meeting
 * @param {boolean} isLive
 */
function particulars(meeting, isLive) {
  const length = clock((isLive ? Date.now() : meeting.ended_at) - meeting.started_at);

  return [
    _("Began {when}", { when: moment(meeting.started_at) }),
    " · ",
    h("span", { class: "length", "data-since": isLive && meeting.started_at }, length),
    ...(meeting.speakers ? [" · ", _("with the speakers")] : []),
  ];
}

/**
 * @param {Meeting} meeting
 * @param {boolean} isLive
 */
function standing(meeting, isLive) {
  if (isLive) return h("span", { class: "chip bad live" }, _("Recording now"));
  if (meeting.recording) return h("span", { class: "chip accent" }, _("Finishing the transcript"));
  if (meeting.stopped_by === "crash") return h("span", { class: "chip warn" }, _("Cut off"));
  return meeting.stopped_by === "shutdown" && h("span", { class: "chip" }, _("Ended with Hob"));
}

function record() {
  const title = h("input", { maxlength: 120, placeholder: _("Meeting") });
  const speakers = h("input", { type: "checkbox" });
  const submit = async () => {
    const wanted = { title: title.value, speakers: speakers.checked };

    go(`meetings/${(await request("meetings.start", wanted)).id}`);
  };

  return sheet(
    { title: _("Record a meeting"), action: _("Start recording"), submit },
    field(_("Title"), title),
    h(
      "div",
      { class: "meetings-option", hidden: state.android },
      h("label", { class: "tick" }, speakers, _("Also record what the computer plays")),
      h(
        "p",
        { class: "soft small" },
        _("For an online meeting. Wear headphones, or the others are heard twice."),
      ),
    ),
    h(
      "p",
      { class: "banner" },
      _("Tell the others that you are recording. Hob stays silent until you stop."),
    ),
  );
}

/** @param {Meeting} meeting */
function hasWords(meeting) {
  return meeting.stretches.some(({ text }) => text.trim());
}

function promiseMinutes() {
  toast(_("Hob is writing the minutes. They will be under Pages."));
}

async function stop() {
  if (hasWords(await request("meetings.stop"))) promiseMinutes();
}

/** @param {Meeting} meeting */
function actionsFor(meeting) {
  const { id, title } = meeting;
  const askForMinutes = () =>
    request("meetings.manage", { action: "minutes", id }).then(promiseMinutes);
  const save = async () => {
    const { text } = await request("meetings.export", { id });

    download(`${title}.txt`, new Blob([text], { type: "text/plain" }));
  };
  const submit = () => request("meetings.manage", { action: "remove", id });
  const remove = () =>
    sheet(
      { title: _("Remove this transcript?"), action: _("Remove"), kind: "danger", submit },
      h("p", {}, _("“{title}” will be gone for good. Its minutes stay under Pages.", { title })),
    );

  return [
    hasWords(meeting) &&
      button(_("Write minutes"), askForMinutes, { kind: "primary", icon: "pages" }),
    button(_("Export"), save, { icon: "download" }),
    iconButton("remove", _("Remove"), remove, "danger"),
  ];
}

/**
 * @param {Meeting[]} meetings
 * @param {number | undefined} liveId
 */
function listing(meetings, liveId) {
  const start = button(_("Record a meeting"), record, { kind: "primary", icon: "microphone" });
  const rows = meetings.map((meeting) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: `#meetings/${meeting.id}` },
        h(
          "div",
          { class: "grow" },
          h("strong", {}, meeting.title),
          h("p", { class: "soft small" }, particulars(meeting, meeting.id === liveId)),
        ),
        standing(meeting, meeting.id === liveId),
        icon("next"),
      ),
    ),
  );
  const blurb = _("Hob writes down what is said, and then the minutes. No sound is kept.");

  if (rows.length === 0) {
    const advice = _("Record one in the room or online, and watch the transcript grow.");

    return [heading(_("Meetings"), blurb), empty(_("No meetings yet"), advice, start)];
  }
  return [heading(_("Meetings"), blurb, !liveId && start), h("ul", { class: "list" }, rows)];
}

/**
 * @param {Stretch} stretch
 * @param {boolean} isOpen Whether a draft may still be settled.
 */
function line({ kind, from_ms, to_ms, text }, isOpen) {
  const isDraft = kind === "draft" && isOpen;
  const why = GAPS[kind] ?? _("recognition did not finish, so words may be missing");
  const gap =
    kind !== "settled" && !isDraft && _("Until {time}, {why}.", { time: clock(to_ms), why });

  return h(
    "li",
    { hidden: !gap && !text.trim() },
    h("span", { class: "soft small length" }, clock(from_ms)),
    h(
      "div",
      { class: "grow" },
      h("p", { class: isDraft && "soft" }, text),
      gap && h("p", { class: "banner warn small" }, gap),
    ),
  );
}

/**
 * @param {Meeting} meeting
 * @param {boolean} isLive
 */
function transcript(meeting, isLive) {
  const lines = h("ol", { class: "transcript", "aria-label": _("Transcript") });
  /** @type {HTMLElement[]} By index. A stretch may come before those that were said earlier. */
  const placed = [];
  const actions = isLive
    ? button(_("Stop recording"), stop, { kind: "primary", icon: "stop" })
    : !meeting.recording && actionsFor(meeting);
  const note = meeting.recording
    ? _("Words appear as they are recognised, which can take a minute.")
    : !hasWords(meeting) && _("No words were recognised, so there are no minutes.");

  /** @param {Stretch} stretch */
  function put(stretch) {
    const { index } = stretch;

    placed[index]?.remove();
    placed[index] = line(stretch, meeting.recording);
    lines.insertBefore(placed[index], placed.slice(index + 1).find(Boolean) ?? null);
  }

  meeting.stretches.forEach(put);
  return {
    put,
    nodes: [
      h("a", { class: "button quiet back", href: "#meetings" }, icon("back"), _("Meetings")),
      heading(meeting.title, particulars(meeting, isLive)),
      h(
        "div",
        { class: "row bar" },
        actions,
        h("span", { class: "grow" }),
        standing(meeting, isLive),
      ),
      lines,
      note && h("p", { class: "soft small" }, note),
    ],
  };
}

/** @type {import("../router.js").View} */
export default {
  name: "meetings",
  title: _("Meetings"),
  icon: "meetings",
  mount(root) {
    /** The meeting that is shown, or 0 for the list. */
    let id = 0;
    let loads = 0;
    let ticker = 0;
    /** @type {Map<number, Stretch>} What has come since the last load began, and so is newer. */
    const fresh = new Map();
    /** @type {((stretch: Stretch) => void) | undefined} */
    let put;

    /** @param {import("../dom.js").Child} nodes */
    function present(nodes) {
      const hadFocus = root.contains(document.activeElement);

      fill(root, nodes);
      if (hadFocus) root.focus();
    }

    async function load() {
      const own = ++loads;

      fresh.clear();
      try {
        const [found, live] = await Promise.all([
          id ? request("meetings.read", { id }) : request("meetings.list"),
          request("meetings.status"),
        ]);
        if (own !== loads) return;

        const shown = id ? transcript(found, live.id === id) : undefined;
        put = shown?.put;
        fresh.forEach((stretch) => put?.(stretch));
        present(shown?.nodes ?? listing(found.items, live.id));
      } catch (error) {
        if (!(error instanceof HobError && error.code === "not_found")) throw error;
        if (own === loads && !root.hidden) location.replace("#meetings");
      }
    }

    function tick() {
      for (const length of root.querySelectorAll("[data-since]")) {
        fill(length, clock(Date.now() - Number(length.getAttribute("data-since"))));
      }
    }

    for (const event of ["meeting", "meeting.change"])
      on(event, () => root.hidden || attempt(load));
    on("meeting.text", (news) => {
      const follows = root.scrollHeight - root.scrollTop - root.clientHeight < FOLLOW_PX;

      if (news.id !== id) return;
      fresh.set(news.stretch.index, news.stretch);
      put?.(news.stretch);
      if (follows) root.scrollTop = root.scrollHeight;
    });
    return {
      show(detail) {
        id = /^\d{1,9}$/.test(detail) ? Number(detail) : 0;
        put = undefined;
        ticker ||= setInterval(tick, 1000);
        return load();
      },
      hide() {
        clearInterval(ticker);
        ticker = 0;
      },
    };
  },
};
