// The list of bubbles. It only adds what is new, so scrolling and selections survive each poll.

import { avatar, colour, h } from "./dom.js";

/**
 * With `side`, only the chat with that witness.
 * @param {App} app
 */
export function transcript(app, { side = null, onEdit = null } = {}) {
  const stored = h(".lines", { role: "log", "aria-label": side ? `Messages with ${side}` : "Messages" });
  const unsent = h(".lines");
  const drawn = [];
  const placed = new Map();
  let unsentKey = "";

  const ours = (lineSide) => !side || !lineSide || lineSide === side;

  function reportButton(room, [line, speaker, text]) {
    function report() {
      app.send({ kind: "report", round: room.round, line });
      app.toast("Thank you. Your teacher will see that message.");
    }
    const body = ["“", h("bdi.quote", text), "” goes to your teacher. Nobody else is told."];
    const onclick = () => app.ask("Report this message?", body, "Cancel", "Report it", report);
    return app.data.classKind !== "alone" && h("button.flag", { type: "button", "aria-label": `Report ${speaker}'s message`, onclick }, "⚑");
  }

  /** @param {RoomData} room */
  function bubble(room, line, previous) {
    const [number, speaker, text] = line;
    if (speaker === null) return h("p.announcement", { dir: "auto" }, text);
    const words = [h("span.text", { dir: "auto" }, text), room.reveal?.tells.lines[number]?.map((tell) => h("span.tell", `🔎 ${tell}`))];
    if (speaker === room.me) return h(".row.mine", h(".bubble", h("span.unseen", "You: "), words));
    const follows = previous?.[1] === speaker;
    const label = room.reveal?.bot?.alias === speaker ? `${speaker} 🤖 bot` : speaker;
    const name = h(follows ? "span.unseen" : "span.name", label, h("span.unseen", ": "));
    return h(`.row.${colour(room, speaker)}${follows ? ".follows" : ""}`, avatar(room, speaker), h(".bubble", name, words), reportButton(room, line));
  }

  function unsentBubble(parcel) {
    const edit = onEdit && h("button.link", { type: "button", onclick: () => onEdit(parcel) }, "Edit");
    const state = parcel.refusal ? h("span.state", h("b", "⚠ Not sent. "), parcel.refusal, " ", edit) : h("span.state", "Sending…");
    return h(`.row.mine.${parcel.refusal ? "refused" : "sending"}`, h(".bubble", h("span.text", { dir: "auto" }, parcel.text), state));
  }

  /**
   * Returns whether anything was added.
   * @param {RoomData} room
   */
  function update(room) {
    const before = drawn.length;
    const lines = room.lines.filter(([, , , lineSide]) => ours(lineSide));
    lines.forEach((line, place) => {
      // A line changes only when the teacher removes it.
      if (drawn[place]?.speaker === line[1]) return;
      const element = bubble(room, line, lines[place - 1]);
      if (drawn[place]) drawn[place].element.replaceWith(element);
      else stored.append(element);
      drawn[place] = { speaker: line[1], element };
    });
    const waiting = app.outbox.of("say").filter((parcel) => parcel.round === room.round && ours(parcel.side));
    // A refused line stays where it was typed, and the chat moves on below it.
    for (const parcel of waiting.filter((each) => each.refusal && !placed.has(each.ticket))) {
      placed.set(parcel.ticket, stored.appendChild(unsentBubble(parcel)));
    }
    for (const [ticket, element] of placed) {
      if (!waiting.some((parcel) => parcel.ticket === ticket)) element.remove();
    }
    const key = JSON.stringify(waiting);
    if (key === unsentKey) return drawn.length > before;
    unsentKey = key;
    unsent.replaceChildren(...waiting.filter((parcel) => !parcel.refusal).map(unsentBubble));
    return true;
  }

  return { element: h(".transcript", { translate: "no" }, stored, unsent), update };
}

/**
 * The chat, folded away under the verdict or the reveal. Unsent lines are named outside the fold.
 * @param {App} app
 */
export function reread(app, summary, open = false) {
  const { room } = app.data;
  const sides = [...new Set(room.lines.map(([, , , side]) => side).filter(Boolean))];
  const parts = (sides.length > 1 ? sides : [null]).map((side) => ({ side, chat: transcript(app, { side }) }));
  const warning = h("p.warning", { hidden: "" });
  const body = parts.map(({ side, chat }) => [side && h("h2", `With ${side}`), chat.element]);
  return {
    element: h("section.card.reread", warning, h("details", { open: open && "" }, h("summary", summary), body)),
    update(room) {
      for (const { chat } of parts) chat.update(room);
      const lost = app.outbox.of("say").filter((parcel) => parcel.round === room.round && parcel.refusal).length;
      warning.hidden = !lost;
      warning.textContent = `⚠ ${lost} of your messages ${lost === 1 ? "was" : "were"} not sent.`;
    },
  };
}
