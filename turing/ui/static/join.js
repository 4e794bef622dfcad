// A student's first screen. There is no socket yet, so each form posts its move to /join/KIND.

import { cards, h, hero, icon, setText } from "./dom.js";
import { textSizeButton } from "./reading.js";

const NOTICE = [
  ["🤖", "Some players are bots, not people."],
  ["👀", "Chats are stored, and your teacher can read them."],
  ["🔒", "Share nothing personal, not even your real name."],
];
const NO_ANSWER = "Your teacher's computer did not answer. Check the Wi-Fi, then try again.";
// A phone would "correct" a code into a word.
const CODE = { autocapitalize: "characters", autocorrect: "off", spellcheck: "false" };

/** @typedef {{problem?: string, question?: "list" | "namesake", pictures?: Record<string, string>, taps?: number}} Answer */

/** @returns {Promise<Answer>} */
async function post(kind, move) {
  try {
    return await (await fetch(`/join/${kind}`, { method: "POST", body: JSON.stringify(move) })).json();
  } catch {
    return { problem: NO_ANSWER };
  }
}

const field = (label, name, attributes) => h("label", label, h("input", { name, maxlength: 200, autocomplete: "off", dir: "auto", ...attributes }));

/** A second tap does no harm, and is the way to try again when the Wi-Fi has lost the first. */
function moveForm(kind, onTaken, button, ...fields) {
  const refusal = h("p.hint", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    setText(refusal, "");
    const move = Object.fromEntries(new FormData(form));
    const answer = await post(kind, move);
    if (answer.problem) setText(refusal, answer.problem);
    else onTaken(answer, move);
  }
  const form = h("form.fields", { onsubmit }, fields, refusal, button);
  return form;
}

/**
 * Shows only the name that was typed here: the server sends none until the pictures are right.
 * @param {Answer} answer
 */
function picturesCard({ question, pictures, taps }, move, onJoined, onBack) {
  const refusal = h("p.hint", { role: "alert" });
  // Dots, because a neighbour may be watching.
  const dots = h("p.code", { role: "status" });
  let chosen = [];

  function choose(words) {
    chosen = words;
    setText(dots, "●".repeat(words.length) + "○".repeat(taps - words.length));
    dots.setAttribute("aria-label", `${words.length} of ${taps} tapped`);
  }

  async function send(kind, more) {
    const { problem } = await post(kind, { ...move, ...more });
    if (!problem) return onJoined();
    setText(refusal, problem);
    choose([]);
  }

  function tap(word) {
    // No secret has a picture twice, so this is a double tap.
    if (chosen.includes(word) || chosen.length === taps) return;
    setText(refusal, "");
    choose([...chosen, word]);
    if (chosen.length === taps) send("pictures", { pictures: chosen });
  }

  choose([]);
  const name = h("bdi", move.name);
  const listed = question === "list";
  return h(
    "section.card.centred",
    h("h2", { tabindex: -1 }, listed ? ["Hello, ", name] : "Is this you?"),
    h("p", listed ? "Tap the pictures on your login card, in order." : ["Somebody called ", name, " has joined before. If that was you, tap your secret pictures in order."]),
    h(".secrets", Object.entries(pictures).map(([word, emoji]) => h("button", { onclick: () => tap(word) }, icon(emoji), word))),
    dots,
    refusal,
    h("p.faint", "Forgotten them? Your teacher can look them up."),
    h(".buttons", h("button", { onclick: onBack }, "Back"), h("button", { onclick: () => send("join") }, listed ? "I am not on the list" : "No, I am new")),
  );
}

/** @param {PageData} page @param {() => void} onJoined */
export function joinScreen(page, onJoined) {
  const value = new URLSearchParams(location.search).get("code") ?? page.code;
  function onArrival(answer, move) {
    if (!answer.question) return onJoined();
    const card = picturesCard(answer, move, onJoined, () => card.replaceWith(first));
    first.replaceWith(card);
    card.querySelector("h2").focus();
  }
  const join = moveForm(
    "arrive",
    onArrival,
    h("button.primary.wide", "Join"),
    field("Class code", "class_code", { ...CODE, value }),
    field("Your name", "name", { placeholder: "Only your teacher sees it" }),
    h("ul.notice", NOTICE.map(([emoji, text]) => h("li", icon(emoji), text))),
  );
  const comeBack = moveForm("comeback", onJoined, h("button.wide", "Come back"), field("Return code", "return_code", CODE));
  const first = h("section.card", join);
  const screen = cards(
    hero("🤖", "Turing Classroom"),
    first,
    h("details.card", h("summary", "Played before? Use your return code"), comeBack),
    h("p.centred", textSizeButton()),
    page.teacher && h("p.centred", h("a", { href: "/teacher" }, "Back to the teacher's page"), " · ", h("a", { href: "/alone" }, "No class? Play alone")),
  );
  screen.classList.add("join");
  return screen;
}
