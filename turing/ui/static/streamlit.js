// All the script that leans on how Streamlit works inside. Every Streamlit page loads it first.

import "./polyfills.js";
import { h } from "./dom.js";

const TYPING_PAUSE_MS = 700;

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
