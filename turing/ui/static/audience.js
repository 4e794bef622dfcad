// A phone during the show: the vote on the replayed chat, or a reason to look up.

import { cards, h, hero, live, setText } from "./dom.js";

/** @type {ScreenBuilder} */
export function audienceScreen(app, { audience }) {
  if (audience.part === "watch") return { element: cards(hero("👀", "Eyes on the big screen", h("p.lead", "Your result is coming. No spoilers!"))) };
  if (audience.part === "hide") return { element: cards(hero("🤐", "That's your chat!", h("p.lead", "Keep a straight face while the others vote."))) };
  const seat = (alias) => (alias && audience.choices.includes(alias) ? `seat${audience.choices.indexOf(alias)}` : "nobody");
  const buttons = audience.choices.map((accused) => h(`button.${seat(accused)}`, { onclick: () => app.send({ kind: "guess", round: audience.round, accused }) }, accused || "No bots"));
  const status = h("p.centred", { role: "status" });
  const lines = live(h("section.card.optional", { translate: "no" }), (said) => said.map(([speaker, text]) => (speaker ? h(`p.${seat(speaker)}`, h("b.player", speaker), " ", h("bdi", text)) : h("p.faint", text))));
  return {
    element: h(".screen.audience", h(".scroller.cards", h("h1.lead.centred", "Another room's chat. Who is the bot?"), h(".ballot", buttons), status, lines)),
    update({ audience }) {
      const guess = app.outbox.of("guess").at(-1)?.accused ?? audience.guess;
      buttons.forEach((button, place) => button.setAttribute("aria-pressed", String(audience.choices[place] === guess)));
      setText(status, guess === null ? "Watch, then tap. This one is just for fun." : "You can change your mind until the unmasking.");
      lines.show(audience.lines);
    },
  };
}
