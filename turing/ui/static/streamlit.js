// All the script that leans on how Streamlit works inside. Every Streamlit page loads it first.

import "./polyfills.js";
import "./reading.js";
import { h } from "./dom.js";

const TYPING_PAUSE_MS = 700;
const DRAFT_PAUSE_MS = 250;
const DOUBLE_TAP_MS = 500;

let stay = null;
let placeholder = null;
let missing = 0;

/**
 * The components-v2 element. The room hangs from <body>, outside Streamlit's tree, so that no
 * rerun or reconnection can fade it, rebuild it or take the focus from the message box.
 */
export async function roomElement() {
  const css = document.head.appendChild(h("link", { rel: "stylesheet", href: "/turing/room.css" }));
  const [{ Stay }] = await Promise.all([import("./stay.js"), new Promise((loaded) => (css.onload = loaded))]);
  // A rerun takes the placeholder off for a moment. Leaving the page takes it off for good.
  setInterval(() => {
    missing = placeholder?.isConnected ? 0 : missing + 1;
    if (missing > 5) leaveRoom();
  }, 200);
  return ({ parentElement, data }) => {
    const page = JSON.parse(new TextDecoder().decode(data));
    if (stay?.page.socket !== page.socket) leaveRoom();
    // The attribute stops Streamlit's hidden "Connection error" dialog from freezing the screen.
    stay ??= new Stay(document.body.appendChild(h(".turing", { "data-react-aria-top-layer": "true" })), page);
    stay.page = page;
    placeholder = parentElement;
    document.body.classList.add("playing");
  };
}

function leaveRoom() {
  stay?.end();
  stay = null;
  document.body.classList.remove("playing");
}

// Streamlit keeps its place on the page, which would open each new step at its foot.
addEventListener("turing:top", () => {
  document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
  /** @type {HTMLElement} */ (document.querySelector(".unit h1"))?.focus({ preventScroll: true });
});

function onTextArea(type, container, act) {
  document.addEventListener(type, ({ target }) => target instanceof HTMLTextAreaElement && target.closest(container) && act(target));
}

// Streamlit sends a text area only when it is left, so a reload would lose what is being typed.
// Ctrl+Enter sends it too: press that for the student whenever they pause.
let typing;
onTextArea("input", ".st-key-editor", (box) => {
  clearTimeout(typing);
  typing = setTimeout(() => box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true })), TYPING_PAUSE_MS);
});

// A phone's smart punctuation and capitals would break a file or a script.
onTextArea("focusin", ".st-key-code", (box) => Object.assign(box, { spellcheck: false, autocapitalize: "off" }));

// A form sends nothing until it is submitted, so each box sends its draft: one request at a time.
const drafts = new Map();
document.addEventListener("input", async ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement) || !target.type.startsWith("text")) return;
  const box = target.closest('[class*="st-key-draft-"]')?.className.match(/st-key-draft-(\w+)/)[1];
  const sending = drafts.has(box);
  if (box) drafts.set(box, target.value);
  if (!box || sending) return;
  for (let body; body !== drafts.get(box); await new Promise((rested) => setTimeout(rested, DRAFT_PAUSE_MS))) {
    body = drafts.get(box);
    await fetch(`/draft/${box}`, { method: "PUT", body, keepalive: body.length < 10_000 }).catch(() => {});
  }
  drafts.delete(box);
});

addEventListener("pagehide", () => {
  for (const [box, body] of drafts) fetch(`/draft/${box}`, { method: "PUT", body, keepalive: true }).catch(() => {});
});

// The second half of a double tap must not land on whatever has taken the first button's place.
let pressed = null;
document.addEventListener(
  "click",
  (event) => {
    const { target, detail, timeStamp, clientX: x, clientY: y } = event;
    if (!(target instanceof Element) || !detail || target.closest(".turing")) return;
    const key = target.closest("button")?.closest('[class*="st-key-"]')?.className.match(/st-key-(\S+)/)[1];
    const again = pressed && timeStamp - pressed.timeStamp < DOUBLE_TAP_MS && Math.hypot(x - pressed.x, y - pressed.y) < 24;
    if (again && (pressed.key.startsWith("sure-") || (detail > 1 && key !== pressed.key))) {
      event.stopPropagation();
      event.preventDefault();
    } else pressed = key && { key, timeStamp, x, y };
  },
  true,
);

// A presenter's clicker sends these keys. They press the button in the container of that name.
const CLICKER = { PageDown: "next", ArrowRight: "next", PageUp: "back", ArrowLeft: "back", b: "blank", ".": "blank" };
document.addEventListener("keydown", (event) => {
  const { key, target, repeat, altKey, ctrlKey, metaKey } = event;
  const typing = target instanceof Element && target.closest("input, textarea, [role=radiogroup], [role=tablist]") && !key.startsWith("Page");
  const button = document.querySelector(`.st-key-clicker-${CLICKER[key]} button`);
  if (!(button instanceof HTMLElement) || typing || altKey || ctrlKey || metaKey) return;
  event.preventDefault();
  if (!repeat) button.click();
});
