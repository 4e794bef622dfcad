// The screens between the action. Each says what happens next.

import { cards, clockFace, h, hero, icon, live, player, setText } from "./dom.js";
import { puzzleCard } from "./puzzles.js";
import { said } from "./questions.js";
import { textSizeButton } from "./reading.js";
import { reread } from "./transcript.js";

// A reveal may wait for a student with extra time, or for the projector.
const within = (seconds) => (seconds > 0 ? `in ${clockFace(seconds)} or sooner` : "any moment now");

/** @type {(app: App, data: Data) => any} */
export function returnCard(app, { student, teacher }) {
  const body = ["To come back you will need your secret pictures, or your return code: ", h("b.together", student.returnCode)];
  const onclick = () => app.ask("Hand this device to someone else?", body, "Cancel", "Sign out", () => app.send({ kind: "switchstudent" }));
  return h(
    "section.card.centred",
    h("h2", "Your secret pictures"),
    h("ol.own-pictures", student.pictures.map(([word, emoji]) => h("li", icon(emoji), word))),
    h("p", "Keep them to yourself. They bring you back next lesson, and so does your return code:"),
    h("p.code", student.returnCode),
    textSizeButton(),
    h("button.link", { onclick }, "Not you? Switch student"),
    teacher && h("p", h("a", { href: "/teacher" }, "Back to the teacher's page")),
  );
}

/**
 * The way to the lessons and the labs, while the teacher has them open.
 * @param {Data} data
 */
export function learningCard({ pages }) {
  return live(h("nav.card.centred.optional"), (open) => {
    const links = pages.filter(([path]) => open?.includes(path) ?? true).map(([path, title, emoji]) => h("a.button", { href: `/${path}` }, icon(emoji), ` ${title}`));
    const ways = browserCan.lessons ? [h(".links", links), h("p.faint", "You come back here when a round starts.")] : h("p", "This browser can play, but it is too old for the lessons. Share a neighbour's device for those.");
    return links.length > 0 && [h("h2", "Explore"), ways];
  });
}

/** Table neighbours are dealt into different rooms. */
export function tablePicker(app) {
  return live(h("section.card.centred.optional"), ({ tables, table }) => {
    const options = Array.from({ length: tables }, (_, n) => h("option", { selected: n + 1 === table && "" }, String(n + 1)));
    const onchange = ({ target }) => app.send({ kind: "sitat", table: Number(target.value) || null });
    return tables > 0 && h("label.lead", "Which table are you at? ", h("select", { onchange }, h("option", { value: "" }, "Choose"), options));
  });
}

/** @type {ScreenBuilder} */
export function waitingScreen(app, data) {
  const status = h("p.lead", { role: "status" });
  const limit = h("p");
  const name = h("bdi");
  const table = tablePicker(app);
  const puzzle = puzzleCard();
  const learning = learningCard(data);
  const greeting = hero("👋", ["You're in, ", name, "!"], h("p.tag", h("bdi", data.student.className)), data.classKind !== "alone" && h("p", "On the big screen you are ", h("b.together", data.student.penName), "."), status, limit);
  return {
    element: cards(greeting, table, returnCard(app, data), learning, puzzle),
    update(latest) {
      data = latest;
      setText(name, data.student.name);
      table.show(data.student);
      learning.show(data.openPages);
      puzzle.hidden = !data.busyUntil;
      setText(status, data.busyUntil ? "A round is being played now. You will play in the next one." : "Waiting for your teacher to start a round.");
    },
    tick() {
      setText(limit, data.busyUntil ? `This round ends ${within(data.busyUntil - app.now())}.` : "Keep this page open. The chat will appear here.");
    },
  };
}

/** @type {ScreenBuilder} */
export function outsideScreen(app, data) {
  const message =
    data.student.standing === "pending"
      ? hero("🚪", "Nearly there", h("p.lead", "Your teacher will let you in. Keep this page open."))
      : hero("✋", "Talk to your teacher", h("p.lead", "Your teacher has taken you out of the game, and can let you back in."));
  return { element: cards(message, returnCard(app, data)) };
}

/** @param {RoomData} room */
export const coverLine = (room) => room.cover && h("p.cover", h("b", "🥸 Your cover. "), room.cover.map((fact) => fact.join(": ")).join(" · "));

/** @type {ScreenBuilder} */
export function getReadyScreen(app, { room }) {
  const count = h("p.count", { role: "timer" });
  const card = h("section.card.centred", h("h2", "In this round you are"), h("p.alias", player(room, room.me)), room.brief && h("p", room.brief), coverLine(room));
  return {
    element: cards(hero(room.icon, room.title, h("p.lead", { dir: "auto" }, room.rules), room.example && h("p", "For example: ", h("bdi", room.example))), card, count),
    tick: (now) => setText(count, String(Math.max(1, Math.ceil(room.deadline - now)))),
  };
}

/** @param {RoomData} room */
export function heldCommentNote(room) {
  return room.heldComment && h("p.card.warning", "⚠ Your verdict counts, but your own words were not shared. ", room.heldComment);
}

/** @type {ScreenBuilder} */
export function judgedScreen(app, { room, classKind }) {
  const limit = h("p");
  const chat = reread(app, "Read the chat again");
  let message = hero("⌛", "Time is up", h("p.lead", "There is no verdict from you this round."), limit);
  if (room.verdict) message = hero("✅", "Verdict sent", h("p.lead", `You ${said(room, room.verdict)}.`), limit);
  if (room.role === "witness") message = hero("🤞", "The judge is deciding", h("p.lead", "Did you seem human?"), limit);
  return {
    element: cards(message, heldCommentNote(room), puzzleCard(), chat.element),
    update(data) {
      room = data.room;
      chat.update(room);
    },
    tick: (now) => setText(limit, classKind === "alone" ? "" : `All rooms find out together, ${within(room.deadline - now)}. No spoilers!`),
  };
}

/** @type {ScreenBuilder} */
export function questionScreen(app, data) {
  const { text, answered } = data.question;
  if (answered) return { element: cards(hero("🙌", "Thank you", h("p.lead", "Your teacher has your answer.")), returnCard(app, data)) };
  function oninput() {
    app.memory.set("answer", { text, draft: box.value });
    app.outbox.standBy({ kind: "answer", text: box.value });
  }
  const box = h("textarea", { "aria-label": "Your answer", rows: 5, maxlength: 300, required: "", dir: "auto", oninput });
  if (app.memory.values.answer?.text === text) box.value = app.memory.values.answer.draft;
  function onsubmit(event) {
    event.preventDefault();
    app.send({ kind: "answer", text: box.value });
  }
  const form = h("form.card", { onsubmit }, box, h("p.faint", "Only your teacher sees this. Up to 300 characters."), h("button.primary.wide", "Send answer"));
  return { element: cards(hero("💭", "One last question", h("p.lead", { dir: "auto" }, text)), form) };
}
