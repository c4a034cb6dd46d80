// A coding agent's approval or question, as questions.js shows it. docs/link-board.md has its form.
import { h } from "./dom.js";
import { revealed } from "./reveal.js";
import { state } from "./state.js";
import { button, form, newId } from "./ui.js";
import { _, figure, say } from "./words.js";

/** @typedef {(reply: object) => Promise<unknown>} Answer */

/**
 * @param {any} agent
 * @param {Answer} answer
 * @param {(HTMLElement | false)[]} others
 */
function buttons({ name }, answer, ...others) {
  const back = button(_("Answer in {name}", { name }), () => answer({ hand_back: true }), {
    kind: "quiet back",
  });

  return h("div", { class: "row end" }, back, others);
}

/**
 * On the phone, the core asks for the screen lock.
 * @param {{needs_presence?: boolean}} plea
 */
function isOutOfReach({ needs_presence }) {
  return needs_presence && !state.android;
}

/**
 * A page cannot show that the person is there, so it says where they can.
 * @param {any} plea
 */
function elsewhere({ deny_only, questions }) {
  if (deny_only) {
    return h(
      "p",
      { class: "banner warn" },
      _("The command is longer than shown. Allow it on that computer."),
    );
  }
  return h(
    "p",
    { class: "banner small" },
    questions
      ? _("Answer it at the ball's prompt, or with “hob approvals --watch” in a terminal.")
      : _("Allow it at the ball's prompt, or with “hob approvals --watch” in a terminal."),
  );
}

/**
 * @param {any} plea
 * @param {Answer} answer
 */
function approval(plea, answer) {
  const { agent } = plea;
  const mayAllow = !isOutOfReach(plea) && !plea.deny_only;
  const { tool = "", command = "" } = agent;
  const lines = command.replace(/\n$/, "").split("\n").length;
  const shown = h(
    "pre",
    { class: "command", dir: "ltr", tabindex: 0, role: "group", "aria-label": _("Command") },
    revealed(command),
  );
  const more = h("span", { class: "chip warn", hidden: true }, _("Scroll to read all of it"));

  new ResizeObserver(() => (more.hidden = shown.scrollHeight <= shown.clientHeight)).observe(shown);
  return [
    h(
      "div",
      { class: "row" },
      h("h2", {}, revealed(tool)),
      lines > 1 && h("span", { class: "soft small" }, _("{count} lines", { count: figure(lines) })),
      more,
    ),
    shown,
    !mayAllow && elsewhere(plea),
    buttons(
      agent,
      answer,
      button(_("Deny"), () => answer({ allow: false })),
      mayAllow && button(_("Allow"), () => answer({ allow: true }), { kind: "primary armed" }),
    ),
  ];
}

/** @param {{question: string, multiSelect?: boolean, options: any[]}} what */
function choice({ question, multiSelect, options }) {
  const name = newId();
  const inputs = options.map(() => h("input", { type: multiSelect ? "checkbox" : "radio", name }));
  const labels = options.map(({ label, description }, i) =>
    h(
      "label",
      { class: "tick option" },
      inputs[i],
      h(
        "span",
        { class: "grow text" },
        revealed(label),
        description && h("span", { class: "soft small" }, revealed(description)),
      ),
    ),
  );

  return {
    element: h(
      "fieldset",
      { class: "part" },
      h(
        "legend",
        { class: "text" },
        revealed(question),
        multiSelect && [" ", h("span", { class: "chip" }, _("Choose one or more."))],
      ),
      h("div", { class: "options" }, labels),
    ),
    picked: () => options.filter((_option, i) => inputs[i].checked).map(({ label }) => label),
  };
}

/**
 * @param {{agent: any, questions: any[], needs_presence?: boolean}} plea
 * @param {Answer} answer
 */
function ballot(plea, answer) {
  const { agent, questions } = plea;
  const choices = questions.map(choice);

  if (isOutOfReach(plea)) {
    choices.forEach(({ element }) => (element.disabled = true));
    return [elsewhere(plea), ...choices.map(({ element }) => element), buttons(agent, answer)];
  }

  const submit = () => {
    const picks = choices.map(({ picked }) => picked());

    if (picks.some(({ length }) => length === 0)) throw new Error(say(_("Answer each question.")));
    return answer({ picks });
  };
  const element = form(
    submit,
    choices.map(({ element }) => element),
    buttons(agent, answer, button(_("Answer"), "submit", { kind: "primary armed" })),
  );

  element.addEventListener("change", () =>
    element.querySelector("[role=alert]")?.replaceChildren(),
  );
  return element;
}

/** @param {any} plea */
export function pleaTitle({ agent: { name, project }, questions, computer }) {
  const what = questions ? _("{name} asks", { name }) : _("{name} needs your approval", { name });
  const where = computer && _("on {computer}", { computer });

  return () => [what(), project, where && where()].filter(Boolean).join(" · ");
}

/**
 * @param {any} plea
 * @param {Answer} answer
 */
export function pleaBody(plea, answer) {
  return plea.questions ? ballot(plea, answer) : approval(plea, answer);
}
