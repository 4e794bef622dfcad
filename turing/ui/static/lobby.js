// The open lobby: choose a game, join a countdown, invite someone, or propose a game.

import { h, icon, live, setText } from "./dom.js";
import { choice } from "./questions.js";
import { returnCard } from "./waiting.js";

const DECISIONS = { null: "is waiting for your teacher.", true: "was approved. It is in the list!", false: "was turned down by your teacher. You can send another." };

const seconds = (until) => h("b.until", { "data-until": until, role: "timer" });
const title = (game) => [icon(game.icon), " ", h("bdi", game.name)];

/** @type {(app: App, lobby: LobbyData) => any} */
function happening(app, { games, countdowns, waitingFor, sent, got }) {
  const respond = (accept) => () => app.send({ kind: "respond", name: got.name, accept });
  const countdown = (game) => {
    const joined = game.key === waitingFor;
    const join = !games.some((each) => each.key === waitingFor) && h("button.primary", { onclick: () => app.send({ kind: "play", game: game.key }) }, "Join");
    return h("p.event", h("span", joined && "You're in! ", title(game), " starts in ", seconds(countdowns[game.key])), join);
  };
  return [
    waitingFor && !games.some((game) => game.key === waitingFor) && h("p.event", "Your teacher has withdrawn that game. Pick another."),
    got && h("p.event", h("span", `${got.name} invites you to chat. `, seconds(got.until)), h("b.together", h("button.primary", { onclick: respond(true) }, "Accept"), " ", h("button", { onclick: respond(false) }, "Decline"))),
    sent && h("p.event", sent.declined ? `${sent.name} said not now.` : sent.lapsed ? `${sent.name} did not answer.` : h("span", `Waiting for ${sent.name} to answer. `, seconds(sent.until))),
    games.filter((game) => game.key in countdowns).map(countdown),
  ];
}

/** @type {(app: App, list: {games: GameData[], search: string, busy: boolean}) => any} */
function gameList(app, { games, search, busy }) {
  const found = games.filter((game) => `${game.name} ${game.creator}`.toLowerCase().includes(search));
  const card = (game) =>
    h(
      "li.card.game",
      h("", h("h2", title(game)), h("p", { dir: "auto" }, game.rules), h("p.faint", "For example: ", h("bdi", game.example), " · by ", h("bdi", game.creator))),
      h("button.primary", { disabled: busy && "", "aria-label": `Play ${game.name}`, onclick: () => app.send({ kind: "play", game: game.key }) }, "Play"),
    );
  return found.length ? found.map(card) : h("li.card", "No game has that name or creator.");
}

/** @type {(app: App, lobby: LobbyData) => any} */
function onlineList(app, { online, name }) {
  const entry = (other) => h("button", { "aria-label": `Invite ${other}`, onclick: () => app.send({ kind: "invite", name: other }) }, `🟢 ${other}`);
  return (
    online && [
      h("h2", "Online now"),
      h("p.faint", `You appear as ${name}. Tap a name to invite them to a one-to-one chat. Some of them may be bots.`),
      online.length ? h(".choices.online", online.map(entry)) : h("p", "Nobody else is free just now."),
    ]
  );
}

/** @param {App} app */
function proposalForm(app) {
  const field = (name, label, maxlength, placeholder) => h("label", label, h("input", { name, maxlength, placeholder, required: "", autocomplete: "off", dir: "auto" }));
  const outcome = h("p", { role: "status" });
  let sending = false;
  function onsubmit(event) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form));
    app.outbox.drop((parcel) => parcel.kind === "propose");
    sending = true;
    app.send({ kind: "propose", ...fields, takes_turns: "takes_turns" in fields });
  }
  const oninput = () => app.memory.set("proposal", [...new FormData(form)]);
  const form = h(
    "form.fields",
    { onsubmit, oninput },
    field("name", "Name of the game", 30, "Two Truths"),
    field("icon", "One emoji for it", 16, "🎲"),
    field("rules", "How to play", 200, "Say two true things and one lie."),
    field("example", "An example message", 80, "i can juggle"),
    field("creator", "Your pen name (not your real one)", 30, ""),
    h("label", "Most players ", h("select", { name: "most_seats" }, [5, 4, 3, 2].map((n) => h("option", String(n))))),
    choice("checkbox", "takes_turns", "yes", "Players take turns"),
    outcome,
    h("button.primary", "Send to my teacher"),
  );
  for (const [name, value] of app.memory.values.proposal ?? []) Object.assign(form.elements.namedItem(name), { value, checked: true });
  function update() {
    const [parcel] = app.outbox.of("propose");
    if (parcel) setText(outcome, parcel.refusal ? `⚠ ${parcel.refusal}` : "Sending…");
    if (parcel || !sending) return;
    sending = false;
    form.reset();
    app.memory.set("proposal", []);
    setText(outcome, "✅ Sent. It appears in the list if your teacher approves it.");
  }
  return { element: h("details.card", h("summary", "Make your own game"), form), update };
}

/** @type {ScreenBuilder} */
export function openLobbyScreen(app, data) {
  const events = live(h(".events"), (lobby) => happening(app, lobby));
  const online = live(h("section.card.optional"), (lobby) => onlineList(app, lobby));
  const list = live(h("ul.games"), (games) => gameList(app, games));
  const search = h("input", { "aria-label": "Search games", placeholder: "Search by name or creator", oninput: () => app.redraw() });
  const proposal = proposalForm(app);
  const proposed = live(h("section.card.optional"), (games) => games.map(([name, approved]) => h("p", "“", h("bdi", name), `” ${DECISIONS[approved]}`)));
  const element = h(
    ".screen",
    h("header.bar", icon("🎪", "span.icon"), h("h1", "Lobby: pick a game")),
    h(".scroller.cards", online, search, list, proposed, proposal.element, returnCard(app, data)),
    // Below the list, so that a new countdown does not move a button from under a finger.
    events,
  );
  return {
    element,
    update({ lobby }) {
      events.show({ ...lobby, online: null });
      online.show({ online: lobby.online, name: lobby.name });
      list.show({ games: lobby.games, search: search.value.trim().toLowerCase(), busy: lobby.games.some((game) => game.key === lobby.waitingFor) });
      proposed.show(lobby.proposals);
      proposal.update();
    },
    tick() {
      for (const timer of events.querySelectorAll(".until")) setText(timer, `${Math.max(0, Math.ceil(timer.dataset.until - app.now()))} s`);
    },
  };
}
