// Building the page. Strings become text nodes, so nothing that a player types is ever markup.

/** @returns {any} */
export function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const child of children.flat(3)) {
    if (child?.constructor !== Object) {
      if (child) element.append(child);
      continue;
    }
    for (const [name, value] of Object.entries(child)) {
      if (name.startsWith("on")) element[name] = value;
      else if (value !== false && value !== null) element.setAttribute(name, value);
    }
  }
  return element;
}

/** Screen readers repeat text that is set again, even if it is the same. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function clockFace(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function secondsLeft(timer, seconds, hurry) {
  setText(timer, clockFace(seconds));
  timer.classList.toggle("hurry", seconds <= hurry);
}

export const hero = (emoji, title, ...body) => h("section.hero", icon(emoji, ".picture"), h("h1", { dir: "auto" }, title), ...body);

/** A screen that is a column of cards. */
export const cards = (...children) => h(".screen", h(".scroller.cards", ...children));

/** Rebuilds an element's content only when its data has changed, so that taps are not lost. */
export function live(element, draw) {
  let drawn;
  element.show = (data) => {
    const key = JSON.stringify(data);
    if (key !== drawn) element.replaceChildren(...h("", draw(data)).childNodes);
    drawn = key;
  };
  return element;
}

export const icon = (emoji, spec = "span") => h(spec, { "aria-hidden": "true" }, emoji);

/** @param {RoomData} room */
export const colour = (room, alias) => `seat${room.players.indexOf(alias) % 5}`;

export const avatar = (room, alias) => icon(alias[0], `span.avatar.${colour(room, alias)}`);

/** @param {RoomData} room */
export const player = (room, alias) =>
  h(`span.player.${colour(room, alias)}`, avatar(room, alias), alias === room.me ? `${alias} (you)` : alias);
