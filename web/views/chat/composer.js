// Where a request is written. One that fails comes back, so nothing typed is lost.
import { fill, h } from "../../dom.js";
import { on, request } from "../../hob.js";
import { state } from "../../state.js";
import { attempt, iconButton, sendOnEnter, toast } from "../../ui.js";
import { _, say } from "../../words.js";
import { MAX_DOCUMENTS, readDocument } from "./documents.js";
import { MAX_PHOTOS, pastedFiles, readPhoto } from "./photos.js";

const MAX_CHARS = 100_000;

/** @typedef {import("./documents.js").Paper} Paper */

/** @param {(text: string, photos: string[], documents: Paper[]) => Promise<unknown>} ask */
export function composer(ask) {
  /** @type {string[]} */
  let photos = [];
  /** @type {Paper[]} */
  let documents = [];
  const words = h("textarea", {
    rows: 1,
    "aria-label": _("Your request"),
    placeholder: _("Ask Hob, or give it a task"),
  });
  const strip = h("div", { class: "photos" });
  const papers = h("div", { class: "papers" });
  const heard = h("p", { class: "heard soft", role: "status" });
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  const listen = iconButton("microphone", _("Talk"), () => {
    attempt(() => request("chat.listen"));
  });
  const stop = iconButton("stop", _("Stop"), () => request("stop"), "primary");
  const send = iconButton("send", _("Send"), submit, "primary");

  function update() {
    const isBlank = !words.value.trim() && photos.length + documents.length === 0;
    const stops = state.busy && isBlank;
    const hadFocus = document.activeElement === (stops ? send : stop);

    stop.hidden = !stops;
    send.hidden = stops;
    if (hadFocus) words.focus();
    words.style.height = "0";
    words.style.height = `${words.scrollHeight}px`;
  }

  /** @param {string[]} fresh */
  function setPhotos(fresh) {
    photos = fresh;
    fill(
      strip,
      photos.map((photo, i) =>
        h(
          "div",
          {},
          h("img", { src: photo, alt: _("Photo {number}", { number: i + 1 }) }),
          iconButton(
            "close",
            _("Remove photo {number}", { number: i + 1 }),
            () => {
              setPhotos(photos.filter((_photo, other) => other !== i));
              words.focus();
            },
            "",
          ),
        ),
      ),
    );
    update();
  }

  /** @param {Paper[]} fresh */
  function setDocuments(fresh) {
    documents = fresh.slice(0, MAX_DOCUMENTS);
    fill(
      papers,
      documents.map((paper) =>
        h(
          "span",
          { class: "chip" },
          h("span", {}, paper.name),
          iconButton("close", _("Remove {name}", { name: paper.name }), () => {
            setDocuments(documents.filter((other) => other !== paper));
            words.focus();
          }),
        ),
      ),
    );
    update();
  }

  /** @param {File} file */
  async function attachDocument(file) {
    if (documents.length >= MAX_DOCUMENTS) {
      throw new Error(
        say(_("A request takes at most {count} documents.", { count: MAX_DOCUMENTS })),
      );
    }
    fill(heard, _("Reading {name}…", { name: file.name }));

    const parts = await readDocument(file).finally(() => fill(heard));
    if (photos.length + parts.photos.length > MAX_PHOTOS) {
      throw new Error(say(_("A request takes at most {count} photos.", { count: MAX_PHOTOS })));
    }
    setPhotos([...photos, ...parts.photos]);
    setDocuments([...documents, ...parts.documents]);
  }

  /** @param {Iterable<File>} files */
  async function attach(files) {
    for (const file of files) {
      if (!file.type.startsWith("image/")) {
        await attempt(() => attachDocument(file));
        continue;
      }
      if (photos.length >= MAX_PHOTOS) {
        return toast(_("A request takes at most {count} photos.", { count: MAX_PHOTOS }), "bad");
      }
      await attempt(async () => {
        const photo = await readPhoto(file);

        setPhotos([...photos, photo].slice(0, MAX_PHOTOS));
      });
    }
  }

  function submit() {
    const typed = words.value;
    const sent = photos;
    const handed = documents;
    const text =
      typed.trim() || (sent.length + handed.length ? say(_("What do you make of this?")) : "");

    words.focus();
    if (!text) return;
    if ([...text].length > MAX_CHARS) {
      return toast(
        _("A request may have at most {count} characters.", { count: MAX_CHARS }),
        "bad",
      );
    }
    words.value = "";
    setPhotos([]);
    setDocuments([]);
    ask(text, sent, handed).catch(() => {
      setDocuments([...handed, ...documents]);
      words.value = [typed, words.value].filter(Boolean).join("\n");
      setPhotos([...sent, ...photos].slice(0, MAX_PHOTOS));
    });
  }

  words.addEventListener("input", update);
  sendOnEnter(words, submit);
  words.addEventListener("paste", ({ clipboardData }) => {
    // An office program puts a picture of its text beside the text.
    if (clipboardData && !clipboardData.getData("text/plain"))
      pastedFiles(clipboardData).then(attach);
  });
  picker.addEventListener("change", () => {
    attach([...(picker.files ?? [])]);
    picker.value = "";
    words.focus();
  });
  on("state", update);
  on("voice.state", (voice) => {
    listen.classList.toggle("listening", voice.state === "listening");
    fill(heard, voice.state === "listening" && _("Listening…"));
  });
  on("subtitle", ({ speaker, text, is_final }) => {
    if (speaker === "person" && !is_final) fill(heard, text);
  });

  const element = h(
    "div",
    { class: "composer" },
    strip,
    papers,
    heard,
    h(
      "div",
      { class: "keys" },
      iconButton("attach", _("Attach files"), () => picker.click()),
      words,
      listen,
      send,
      stop,
    ),
    picker,
  );

  // Toasts stand clear of it, however it grows.
  new ResizeObserver(() =>
    document.body.style.setProperty("--composer", `${element.offsetHeight}px`),
  ).observe(element);
  return {
    element,
    attach,
    /** @param {string} text Goes before what has been typed. */
    draft(text) {
      words.value = `${text} ${words.value}`;
      update();
      words.focus();
    },
    focus() {
      update();
      words.focus();
    },
  };
}
