// Joining a computer. Its link is a secret, so it is never text on the page.
import { plainAdvice } from "../../advice.js";
import { fill, h } from "../../dom.js";
import { request } from "../../hob.js";
import { facts } from "../../listing.js";
import { revealed } from "../../reveal.js";
import { state } from "../../state.js";
import { button, empty, field, form, sheet, toast } from "../../ui.js";
import { _ } from "../../words.js";
import { scanButton } from "./scanning.js";

const STEPS = _(
  "On the other computer, choose “Pair a phone” and copy the link. Then paste it here.",
);
const PHONE_STEPS = _("On the computer, choose “Pair a phone”. Scan its code, or paste its link.");

/** @param {{host: string, port: number}} computer */
export function addressOf({ host, port }) {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

function linkBox() {
  const input = h("input", {
    type: "password",
    required: true,
    autocomplete: "off",
    placeholder: "coucou://pair?…",
  });

  return { input, element: field(_("Pairing link"), input) };
}

/**
 * Nothing is connected to before the person has seen whose link it is.
 * @param {string} link
 */
async function confirm(link) {
  if (state.android) return Boolean((await request("pairing.open", { link })).joined);

  const computer = await request("joined", { do: "read", link });
  const { name, relay, replaces } = computer;
  const waiting = new AbortController();
  const isJoined = await sheet(
    {
      title: _("Join {name}?", { name }),
      action: _("Join"),
      submit: () => request("joined", { do: "join", link }, waiting.signal),
    },
    h(
      "div",
      { class: "panel terms" },
      facts(
        [_("Computer"), revealed(name)],
        [_("Address"), addressOf(computer)],
        [_("Relay"), relay && _("Used when the local network fails")],
      ),
    ),
    h(
      "p",
      {},
      _("Its agents can then ask you for approvals here. Join only a computer of your own."),
    ),
    replaces && h("p", { class: "banner warn" }, _("This replaces {name}.", { name: replaces })),
  );

  waiting.abort();
  if (isJoined) toast(_("Joined {name}.", { name }));
  return isJoined;
}

export async function joinAgain() {
  const { input, element } = linkBox();
  const submit = () => request("joined", { do: "read", link: input.value.trim() });
  const scan = scanButton(_("Scan the code"), () => element.closest("dialog")?.close(), "");

  if (
    await sheet(
      { title: _("Pair again"), action: _("Continue"), submit },
      h("p", { class: "soft" }, state.android ? PHONE_STEPS : STEPS),
      state.android && scan,
      element,
    )
  )
    await confirm(input.value.trim());
}

/** @param {HTMLElement} root */
export function joining(root) {
  const { input, element: box } = linkBox();
  const problem = h("p", { class: "banner warn" });
  const element = h(
    "div",
    { class: "joining stack", hidden: true },
    problem,
    empty(_("No computer is joined"), state.android ? PHONE_STEPS : STEPS),
    state.android && scanButton(_("Scan the code"), () => root.focus()),
    form(submit, box, button(_("Continue"), "submit", { kind: state.android ? "" : "primary" })),
  );

  async function submit() {
    if (!(await confirm(input.value.trim()))) return;
    input.value = "";
    root.focus();
  }

  return {
    element,
    /** @param {any} computer */
    show(computer) {
      element.hidden = computer.joined;
      fill(problem, plainAdvice(computer.problem ?? ""));
    },
  };
}
