// How Hob stands just now. The event "state" follows each change.
import { reword } from "./dom.js";
import { emit, on, request } from "./hob.js";
import { setLanguage } from "./words.js";

export const state = {
  version: "",
  /** This is the Android app's card. */
  android: false,
  lang: "",
  theme: "auto",
  ball: "hob",
  /** What is worn: a joined computer's, if there is one and the person has not chosen. */
  outfit: "auto",
  computer_outfit: "",
  owns_outfit: false,
  mute: false,
  mood: "calm",
  recording: false,
  connected: false,
  /** Hob no longer knows this tab, which needs a new address. */
  isSignedOut: false,
  /** A turn is under way. */
  busy: false,
  /** Hob is using the screen, so the card can change nothing. */
  driving: false,
  /** The robot dog is in motion. */
  walking: false,
  /** The camera is on. */
  filming: false,
  /** A hub is the brain, and keeps the notebook, the todos and the conversation. */
  remote: false,
  /** @type {any[]} */
  questions: [],
  /** Of the settings, by key, and untranslated. @type {Record<string, string>} */
  labels: {},
};

const dark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  document.documentElement.dataset.theme =
    state.theme === "auto" ? (dark.matches ? "dark" : "light") : state.theme;
}

/** @param {Partial<typeof state>} changes */
function change(changes) {
  Object.assign(state, changes);
  applyTheme();
  emit("state");
}

/** An event may overtake a reply that was made before it, and must not be undone by that. */
async function fetchState() {
  const asking = new AbortController();
  let isStale = true;
  let now;

  for (const kind of ["turn.start", "turn.end", "approval.open", "approval.close", "camera"]) {
    on(kind, () => (isStale = true), asking.signal);
  }
  while (isStale) {
    isStale = false;
    now = await request("state").catch(() => undefined);
  }
  asking.abort();
  return now;
}

async function refresh() {
  const now = await fetchState();
  const isNewLanguage = now && now.lang !== state.lang;

  if (!now) return;
  change({ ...now, connected: true });
  await setLanguage(now.lang);
  if (isNewLanguage) {
    reword();
    emit("language");
  }
}

export function followHob() {
  applyTheme();
  dark.addEventListener("change", applyTheme);
  on("hello", async ({ driving }) => {
    change({ driving, isSignedOut: false });
    await refresh();
    if (state.connected) emit("ready");
  });
  on("settings", refresh);
  on("lost", ({ isSignedOut }) =>
    change({ connected: false, isSignedOut, busy: false, walking: false, questions: [] }),
  );
  on("driving", ({ active }) => change({ driving: active }));
  on("camera", (camera) => change({ filming: camera.on }));
  on("face", ({ mood, recording, walking, computer_outfit = "" }) => {
    if (computer_outfit !== state.computer_outfit) refresh();
    if (mood !== state.mood || recording !== state.recording || walking !== state.walking)
      change({ mood, recording, walking });
  });
  on("turn.start", (turn) => turn.device || change({ busy: true }));
  on("turn.end", (turn) => turn.device || change({ busy: false }));
  on("approval.open", (question) => change({ questions: [...state.questions, question] }));
  on("approval.close", ({ id }) =>
    change({ questions: state.questions.filter((q) => q.id !== id) }),
  );
}
