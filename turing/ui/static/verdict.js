import { h, icon, secondsLeft, setText } from "./dom.js";
import { QUESTIONS, choice, optional, question } from "./questions.js";
import { reread } from "./transcript.js";

// A finished form is sent just before time runs out, so that a slow typist still counts.
const LAST_SECONDS = 2;

export function verdictScreen(app, { room, student }) {
  const timer = h("span.timer", { role: "timer", "aria-label": "Time left" });
  const asked = QUESTIONS[room.question];
  const quotes = h(".choices.stack", { translate: "no" });
  const giveaway = question(optional("Which line gave it away?"), quotes);
  const chat = reread(app, "Read the chat again");
  const hint = h("p.hint", { role: "alert" });
  const send = h("button.primary.wide", "Send verdict");
  const form = h(
    "form.screen",
    { onsubmit, oninput },
    h("header.bar", icon("🗳️", "span.icon"), h("h1", "Your verdict"), timer),
    h(
      ".scroller.cards",
      asked.fields(room),
      question("How sure are you?", h(".choices", room.choices.confidences.map(([value, label]) => choice("radio", "confidence", value, label)))),
      question(
        optional("Why?"),
        h(".choices.small", room.choices.reasons.map(([value, label]) => choice("checkbox", "reasons", value, label))),
        h("input", { name: "comment", "aria-label": "In your own words", disabled: student.muted && "", placeholder: student.muted ? "You are muted, so you cannot add words." : "In your own words. Your room will see it.", maxlength: room.maxLine, autocomplete: "off", dir: "auto" }),
      ),
      giveaway,
      chat.element,
    ),
    h(".dock.padded", hint, send),
  );
  let quoted;

  function showQuotes() {
    const suspects = asked.suspects(room, new FormData(form));
    const lines = room.lines.filter(([, speaker]) => suspects.includes(speaker));
    // The lines change with the suspect, and when the teacher removes one.
    if (String(lines) === quoted) return;
    quoted = String(lines);
    giveaway.hidden = !lines.length;
    quotes.replaceChildren(
      ...lines.map(([number, , text]) => choice("radio", "line", number, h("span", { dir: "auto" }, text))),
      choice("radio", "line", "", "No one line"),
    );
  }

  function oninput() {
    showQuotes();
    setText(hint, "");
    app.memory.set("verdict", { round: room.round, fields: [...new FormData(form)] });
    const { verdict } = read();
    if (verdict) app.outbox.standBy({ kind: "judge", round: room.round, verdict });
  }

  function restore({ round = null, fields = [] } = {}) {
    for (const [name, value] of round === room.round ? fields : []) {
      for (const input of [...form.elements].filter((each) => each.name === name)) {
        if (["radio", "checkbox"].includes(input.type)) input.checked ||= input.value === value;
        else Object.assign(input, { value }).oninput?.();
      }
      showQuotes();
    }
    showQuotes();
  }

  /** The verdict, or else what is missing. */
  function read() {
    const fields = new FormData(form);
    const answer = asked.read(room, fields);
    if (!answer) return { missing: asked.missing };
    if (!fields.has("confidence")) return { missing: "Choose how sure you are." };
    const verdict = {
      accused: null,
      ...answer,
      confidence: Number(fields.get("confidence")),
      reasons: fields.getAll("reasons"),
      comment: fields.get("comment") ?? "",
      line: Number(fields.get("line")) || null,
    };
    return { verdict };
  }

  function submit() {
    const { verdict, missing } = read();
    if (!verdict) return missing;
    app.outbox.drop((parcel) => parcel.kind === "judge");
    app.send({ kind: "judge", round: room.round, verdict });
    return "";
  }

  function onsubmit(event) {
    event.preventDefault();
    setText(hint, submit());
  }

  restore(app.memory.values.verdict);
  return {
    element: form,
    update(data) {
      room = data.room;
      chat.update(room);
      showQuotes();
      const [parcel] = app.outbox.of("judge");
      send.disabled = Boolean(parcel && !parcel.refusal);
      setText(send, send.disabled ? "Sending…" : "Send verdict");
      if (parcel?.refusal) setText(hint, parcel.refusal);
    },
    tick(now) {
      secondsLeft(timer, room.deadline - now, 15);
      if (room.deadline - now < LAST_SECONDS && !room.pausedAt && !app.outbox.of("judge").length) submit();
    },
  };
}
