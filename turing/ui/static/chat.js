import { clockFace, h, icon, live, player, secondsLeft, setText } from "./dom.js";
import { emojiPicker } from "./emoji.js";
import { transcript } from "./transcript.js";
import { coverLine } from "./waiting.js";

/** @type {ScreenBuilder} */
export function chatScreen(app, { room }) {
  const timer = h("span.timer", { role: "timer", "aria-label": "Time left" });
  const players = room.players.map((alias) => player(room, alias));
  // A judge with two witnesses has a pane for each. Everyone else has one, for the whole room.
  const twoSides = room.question === "marks" && room.role !== "witness";
  const panes = (twoSides ? room.suspects : [null]).map((side) => pane(app, room, side, onEdit));
  let chosen = panes.find((each) => each.side === app.memory.values.draft?.side) ?? panes[0];
  const turn = h("p.turn", { hidden: "" }, h("span", { role: "status" }), h("span.timer", { role: "timer", "aria-label": "Time left in this turn" }));
  const hint = h("p.hint", { role: "status" });
  const suggestions = live(h(".suggestions"), (texts) => texts.map((text) => h("button", { type: "button", onclick: () => suggest(text) }, text)));
  const picker = emojiPicker(insert);
  const pick = h("button.round", { type: "button", "aria-label": "Emoji", "aria-expanded": "false", onclick: togglePicker }, "😀");
  const box = h("input", { "aria-label": "Message", placeholder: `Message as ${room.me}`, dir: "auto", autocomplete: "off", enterkeyhint: "send", oninput });
  const send = h("button.primary", { onmousedown: (event) => event.preventDefault() }, "Send");
  const leave = h("button.quiet", { hidden: room.leaveFrom === null && "", onclick: askToLeave }, "Leave");
  const judges = room.role !== "witness" && room.question !== "none";
  const warning = judges ? "You will give your verdict now, and you cannot come back in." : "You cannot come back in.";
  const ask = () => app.ask("Leave this chat?", warning, "Stay", judges ? "Leave and vote" : "Leave now", () => app.send({ kind: "leave", round: room.round }));
  let muted = false;
  let tooEarlyUntil = 0;

  const excess = () => [...box.value].length - room.maxLine;

  const maySend = () => excess() <= 0 && !muted && !room.pausedAt && (!room.turn || room.turn[0] === room.me);

  function oninput() {
    app.memory.set("draft", { round: room.round, text: box.value, side: chosen.side });
    send.disabled = !maySend();
  }

  function onsubmit(event) {
    event.preventDefault();
    const text = box.value.trim();
    if (!text || !maySend()) return;
    chosen.follow();
    app.send({ kind: "say", round: room.round, text, side: chosen.side });
    box.value = "";
    oninput();
  }

  function choose(pane) {
    chosen = pane;
    pane.element.querySelector("input").checked = true;
    box.placeholder = `Message to ${pane.side}`;
    oninput();
  }

  function onEdit(parcel) {
    app.outbox.drop((other) => other.ticket === parcel.ticket);
    insert(parcel.text);
    box.focus();
    app.redraw();
  }

  function insert(text) {
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    oninput();
  }

  /** Into the box, so that the student can make it their own before they send it. */
  function suggest(text) {
    box.value = "";
    insert(text);
  }

  function togglePicker() {
    picker.hidden = !picker.hidden;
    pick.setAttribute("aria-expanded", String(!picker.hidden));
  }

  function askToLeave() {
    if (app.roundTime() >= room.leaveFrom) ask();
    else tooEarlyUntil = performance.now() + 4000;
  }

  function whyNot(now) {
    const wait = room.leaveFrom - now;
    if (muted) return "Your teacher has muted you for now. You can still read and vote.";
    if (excess() > 0) return `Too long by ${excess()}. A message can have ${room.maxLine} characters.`;
    return wait > 0 && performance.now() < tooEarlyUntil ? `Give the chat a chance. You can leave in ${clockFace(wait)}.` : "";
  }

  if (app.memory.values.draft?.round === room.round) insert(app.memory.values.draft.text);
  if (twoSides) {
    for (const each of panes) each.element.addEventListener("click", () => choose(each));
    choose(chosen);
  }

  return {
    element: h(
      ".screen.chat",
      h("header.bar", icon(room.icon, "span.icon"), h("h1", room.title), timer, leave),
      h(".about", h("p.rules", { dir: "auto" }, room.rules), coverLine(room), !twoSides && h(".players", players)),
      h(".panes", panes.map((each) => each.element)),
      h(".dock", turn, hint, suggestions, h("form.composer", { onsubmit }, pick, box, send), picker),
    ),
    focus: box,
    update(data) {
      ({ room } = data);
      ({ muted } = data.student);
      room.players.forEach((alias, seat) => players[seat].classList.toggle("gone", room.gone.includes(alias)));
      for (const each of panes) each.update(room);
      suggestions.show(room.suggestions);
      send.disabled = !maySend();
      turn.hidden = !room.turn;
      turn.classList.toggle("mine", room.turn?.[0] === room.me);
      setText(turn.firstChild, room.turn?.[0] === room.me ? "👉 Your turn" : `${room.turn?.[0]}'s turn`);
    },
    tick(now) {
      secondsLeft(timer, room.deadline - now, 30);
      if (room.turn) secondsLeft(turn.lastChild, Math.min(room.turn[1], room.deadline) - now, 5);
      leave.classList.toggle("locked", room.leaveFrom > now);
      setText(hint, whyNot(now));
    },
  };
}

/**
 * One scrolling chat, which follows new lines unless the reader has scrolled up.
 * @param {App} app
 */
function pane(app, room, side, onEdit) {
  const chat = transcript(app, { side, onEdit });
  const scroller = h(".scroller", { tabindex: 0, onscroll }, chat.element);
  const latest = h("button.latest", { hidden: "", onclick: toBottom }, "New messages ↓");
  const heading = side && h("label.choice", h("input", { type: "radio", name: "side" }), player(room, side));
  let following = true;

  function onscroll() {
    following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60;
    if (following) latest.hidden = true;
  }

  function toBottom() {
    scroller.scrollTop = scroller.scrollHeight;
  }

  // The keyboard and the emoji picker shrink the list from below.
  new ResizeObserver(() => following && toBottom()).observe(scroller);
  return {
    side,
    element: h(".pane", heading, scroller, latest),
    follow: () => (following = true),
    update(room) {
      if (!chat.update(room)) return;
      if (following) toBottom();
      else latest.hidden = false;
    },
  };
}
