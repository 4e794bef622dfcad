// A student's first screen. There is no socket yet, so each form posts its move to /join/KIND.

import { cards, h, hero, icon, setText } from "./dom.js";

const NOTICE = [
  ["🤖", "Some players are bots, not people."],
  ["👀", "Chats are stored, and your teacher can read them."],
  ["🔒", "Share nothing personal, not even your real name."],
];
const NO_ANSWER = "Your teacher's computer did not answer. Check the Wi-Fi, then try again.";
// A phone would "correct" a code into a word.
const CODE = { autocapitalize: "characters", autocorrect: "off", spellcheck: "false" };

/** @returns {Promise<{problem?: string}>} */
async function post(kind, move) {
  try {
    return await (await fetch(`/join/${kind}`, { method: "POST", body: JSON.stringify(move) })).json();
  } catch {
    return { problem: NO_ANSWER };
  }
}

const field = (label, name, attributes) => h("label", label, h("input", { name, maxlength: 200, autocomplete: "off", dir: "auto", ...attributes }));

/** A second tap does no harm, and is the way to try again when the Wi-Fi has lost the first. */
function moveForm(kind, onJoined, button, ...fields) {
  const refusal = h("p.hint", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    setText(refusal, "");
    const { problem } = await post(kind, Object.fromEntries(new FormData(form)));
    if (problem) setText(refusal, problem);
    else onJoined();
  }
  const form = h("form.fields", { onsubmit }, fields, refusal, button);
  return form;
}

/** @param {PageData} page @param {() => void} onJoined */
export function joinScreen(page, onJoined) {
  const value = new URLSearchParams(location.search).get("code") ?? page.code;
  const join = moveForm(
    "join",
    onJoined,
    h("button.primary.wide", "Join"),
    field("Class code", "class_code", { ...CODE, value }),
    field("Your name", "name", { placeholder: "Only your teacher sees it" }),
    h("ul.notice", NOTICE.map(([emoji, text]) => h("li", icon(emoji), text))),
  );
  const comeBack = moveForm("comeback", onJoined, h("button.wide", "Come back"), field("Return code", "return_code", CODE));
  const screen = cards(
    hero("🤖", "Turing Classroom"),
    h("section.card", join),
    h("details.card", h("summary", "Played before? Use your return code"), comeBack),
    page.teacher && h("p.centred", h("a", { href: "/teacher" }, "Back to the teacher's page"), " · ", h("a", { href: "/alone" }, "No class? Play alone")),
  );
  screen.classList.add("join");
  return screen;
}
