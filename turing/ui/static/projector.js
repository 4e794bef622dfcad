// The projector's window. The server draws each scene, and this keeps the page in step with it.

import { play, setSound } from "./sounds.js";

const POLL_MS = 300;
const PATIENCE_MS = 5000;
const TOOLS_MS = 3000;
const SMALLEST = 0.3;
// What a clicker sends.
const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", b: "blank", ".": "blank" };
const LOST = `<main id="lost" class="scene"><p class="sign">🔌</p><h1>Back in a moment</h1><p>Turing Classroom is not answering. Is it still running?</p></main>`;

const [screen, tools, refusal, next, sound, full] = ["screen", "tools", "refusal", "next", "sound", "full"].map((id) => document.getElementById(id));
let drawn = "";
let heardAt = Date.now();
let pressed = "";
let toolsTimer;

/** Changes only what differs, so that what is already there does not make its entrance again. */
function patch(parent, wanted) {
  const children = [...wanted.childNodes];
  const ids = new Set(children.map((child) => child.id));
  for (const old of [...parent.children]) if (old.id && !ids.has(old.id)) old.remove();
  children.forEach((child, place) => {
    const old = parent.childNodes[place];
    const kept = child.id ? [...parent.childNodes].slice(place).find((each) => each.id === child.id) : old?.nodeName === child.nodeName && !old.id && old;
    if (!kept) {
      parent.insertBefore(child, old ?? null);
      return play(child.dataset?.sound);
    }
    while (parent.childNodes[place] !== kept) parent.childNodes[place].remove();
    if (kept.nodeType !== Node.ELEMENT_NODE) return void (kept.nodeValue = child.nodeValue);
    for (const name of new Set([...kept.getAttributeNames(), ...child.getAttributeNames()])) {
      if (!child.hasAttribute(name)) kept.removeAttribute(name);
      else if (kept.getAttribute(name) !== child.getAttribute(name)) kept.setAttribute(name, child.getAttribute(name));
    }
    patch(kept, child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

/** Nobody can scroll a projector, so text shrinks until it fits. */
function fit() {
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (screen.querySelectorAll("[data-fit]"))) {
    box.classList.add("measured");
    for (let size = 1; size >= SMALLEST; size -= 0.04) {
      box.style.fontSize = `${size}em`;
      if (box.scrollHeight <= box.clientHeight + 2 && box.scrollWidth <= box.clientWidth + 2) break;
    }
    box.classList.remove("measured");
  }
}

/** `html` comes from the server's templates, which escape all that users typed. */
function draw(html) {
  if (html === drawn) return;
  drawn = html;
  patch(screen, new DOMParser().parseFromString(html, "text/html").body);
  fit();
}

async function poll() {
  // A hidden window is not being projected, and must not make the class wait for a show.
  if (document.hidden) heardAt = Date.now();
  else {
    const query = pressed;
    pressed = "";
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      const scene = await (await fetch(`/projector/scene${query}`, { method: "POST", signal: patience.signal })).json();
      heardAt = Date.now();
      draw(scene.html);
      next.textContent = scene.next ?? "";
      next.hidden = !scene.next;
      if (scene.refusal) showTools(scene.refusal);
    } catch {
      if (Date.now() - heardAt >= PATIENCE_MS) draw(LOST);
    }
  }
  setTimeout(poll, POLL_MS);
}

function showTools(why = "") {
  refusal.textContent = why;
  tools.classList.add("awake");
  clearTimeout(toolsTimer);
  toolsTimer = setTimeout(() => tools.classList.remove("awake"), TOOLS_MS);
}

next.onclick = () => (pressed = `?next=${encodeURIComponent(next.textContent)}`);
full.hidden = !document.documentElement.requestFullscreen;
// eslint-disable-next-line compat/compat -- the button is hidden where there is no full screen
full.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
sound.onclick = () => {
  const on = sound.getAttribute("aria-pressed") === "false";
  sound.setAttribute("aria-pressed", String(on));
  setSound(on);
};
// Or the next key press would bring the buttons back for good.
tools.onpointerup = ({ target }) => setTimeout(() => /** @type {HTMLElement} */ (target).blur());
addEventListener("keydown", ({ key, repeat, ctrlKey, altKey, metaKey }) => {
  if (!KEYS[key] || repeat || ctrlKey || altKey || metaKey) return;
  if (KEYS[key] === "next") next.click();
  else pressed = `?key=${KEYS[key]}`;
});
addEventListener("pointermove", () => showTools());
addEventListener("pointerdown", () => showTools());
addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
showTools();
poll();
