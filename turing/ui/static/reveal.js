import { cards, h, hero, live, player } from "./dom.js";
import { levelName, said } from "./questions.js";
import { reread } from "./transcript.js";
import { heldCommentNote, learningCard, returnCard, tablePicker } from "./waiting.js";

/** @param {RoomData} room */
function headline(room) {
  const { bot, seats, takenForBot } = room.reveal;
  if (room.question === "none") return hero("🔍", "What gave it away?", h("p.lead", `${bot.alias} was: ${levelName(room, bot.level)}.`));
  if (room.role === "witness") {
    if (takenForBot === null) return hero("⌛", "No verdict on you", h("p.lead", "The judge ran out of time."));
    if (!takenForBot) return hero("🎉", "You passed!", h("p.lead", "The judge did not take you for a machine."));
    return hero("🙃", "Taken for a machine!", h("p.lead", "It happens to many people. It even has a name: the confederate effect."));
  }
  const simulated = seats.some((seat) => seat.simulated);
  let truth = bot ? `${bot.alias} was the bot.` : `There was no bot.${simulated ? "" : " Everyone was a person."}`;
  if (room.question === "kind") truth = `It was: ${levelName(room, bot.level)}.`;
  truth = h("p.lead", truth);
  if (!room.verdict) return hero("⌛", "No verdict from you", truth);
  if (seats.find((seat) => seat.alias === room.me).right) return hero("🎉", "You were right!", truth);
  const fooled = bot && room.question !== "kind" && !room.verdict.marks.some((mark) => mark.alias === bot.alias && mark.call === "machine");
  return hero(fooled ? "🤖" : "🙈", fooled ? "The bot fooled you!" : "Not this time", truth, h("p", `You ${said(room, room.verdict)}.`));
}

/** @type {(room: RoomData, seat: SeatData) => any} */
function judgement(room, { verdict, right, judges }) {
  if (!verdict) return judges && h("p.faint", "Gave no verdict");
  const sure = new Map(room.choices.confidences).get(verdict.confidence);
  const reasons = new Map(room.choices.reasons);
  const line = room.lines.find(([number, speaker]) => speaker && number === verdict.line);
  return [
    h("p", h(right ? "b.right" : "b.wrong", right ? "✓ Right: " : "✗ Wrong: "), `${said(room, verdict)} (${sure.toLowerCase()})`),
    verdict.reasons.length > 0 && h("p.faint", verdict.reasons.map((key) => reasons.get(key)).join(" · ")),
    verdict.comment && h("p", "“", h("bdi", verdict.comment), "”"),
    line && h("p.faint", "Pointed at: ", h("bdi.quote", line[2])),
  ];
}

/** @type {(room: RoomData, seat: SeatData) => any} */
function seatRow(room, seat) {
  const { bot } = room.reveal;
  const isBot = bot?.alias === seat.alias;
  const what = isBot ? "🤖 Bot" : seat.simulated ? "🎭 Simulated student" : "🙂 Person";
  return h(
    isBot ? "li.bot" : "li",
    h(".who", player(room, seat.alias), h("span.tag", seat.role === "player" ? what : `${what}, ${seat.role}`)),
    isBot && [h("p", h("b", bot.title)), h("p", bot.about), h("p.faint", bot.authorship)],
    judgement(room, seat),
  );
}

/** @param {RevealData} reveal */
function tellsTable({ tells, bot }) {
  const row = (label, tell) => h("tr", h("th", { scope: "row" }, label), tells.seats.map(([alias, values]) => h(alias === bot?.alias ? "td.bot" : "td", values[tell])));
  const names = tells.seats.map(([alias]) => h("th", { scope: "col" }, alias === bot?.alias ? `🤖 ${alias}` : alias));
  return tells.seats.length > 0 && [h("h2", "The tells"), h(".wide", h("table.tells", h("tr", h("td"), names), tells.labels.map(row)))];
}

/** @param {Data} data */
function progress({ room, student }) {
  const { score, counts, tally, guessedRight } = room.reveal;
  if (!score) return null;
  const right = score.record.filter(Boolean).length;
  return [
    score.round !== undefined && tally.rooms > 0 && [h("p.points", `+${score.round} points`), h("p", h("b", student.penName), ` has ${score.today} today`, score.total > score.today && `, and ${score.total} in all`)],
    !counts && h("p.faint", "Your verdict in this round stays out of the scores."),
    score.record.length > 0 && h("p", `You: ${right} of ${score.record.length} right so far `, h("span.record", score.record.slice(-12).map((ok) => h(ok ? "b.right" : "b.wrong", ok ? "✓" : "✗")))),
    tally.verdicts > 1 && h("p.faint", `Everyone, in ${room.name}: ${tally.right} of ${tally.verdicts} right`),
    guessedRight && h("p.right", "✓ You also called the chat on the big screen."),
    score.round !== undefined && h("details", h("summary", "How points work"), "Give a verdict to score. You get more for being right, for being honest about how sure you are, and for seeming human."),
  ];
}

/** @type {ScreenBuilder} */
export function revealScreen(app, data) {
  const { room } = data;
  const alone = data.classKind === "alone";
  const chat = reread(app, "Read the chat again, with the tells marked", alone);
  function toLobby() {
    app.memory.set("doneWith", room.round);
    app.redraw();
  }
  const next = live(h(".next"), (lobby) => {
    if (alone) return h("a.button", { href: "/alone" }, "Play again");
    return lobby ? h("button.primary.wide", { onclick: toLobby }, "Back to the lobby") : "Stay on this page. Your teacher will start the next round.";
  });
  const seats = live(h("ul.seats"), (room) => room.reveal.seats.map((seat) => seatRow(room, seat)));
  const tells = live(h("section.card.optional"), tellsTable);
  const score = live(h("section.card.centred.optional"), progress);
  const learning = learningCard(data);
  const table = tablePicker(app);
  return {
    element: cards(headline(room), score, next, heldCommentNote(room), h("section.card", h("h2", "Who was what"), seats), tells, chat.element, table, learning, !alone && returnCard(app, data)),
    update({ room, lobby, student, openPages }) {
      learning.show(openPages);
      next.show(Boolean(lobby));
      seats.show(room);
      tells.show(room.reveal);
      score.show({ room, student });
      table.show(student);
      chat.update(room);
    },
  };
}
