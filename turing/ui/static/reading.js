// Help with reading, for everyone: larger text, a term's meaning, and the device's own voice.

import { h } from "./dom.js";

const SIZES = ["", "21px", "25px"];
const KEPT_AS = "turing text size";
const SPOKEN = ".unit :is(h1, h2, p, li, figcaption, .verdict > b), [class*='st-key-question-'] button";

const sheet = document.head.appendChild(h("style"));
let size = "";

function resize(wanted) {
  size = SIZES.includes(wanted) ? wanted : "";
  sheet.textContent = size && `html, .turing { font-size: ${size} !important; }`;
}

/** A browser that forbids storage keeps the size until the page is left. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const textSizeButton = () => h("button.link.text-size", { type: "button" }, "Aa Text size");

/** Never an online voice, which would send the page to its maker. */
const offlineVoice = () => window.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith("en"));

const offerVoice = () => document.documentElement.classList.toggle("has-voice", Boolean(offlineVoice()));

function readAloud(button) {
  if (speechSynthesis.speaking) return speechSynthesis.cancel();
  const parts = [...button.closest("[class*='st-key-step-']").querySelectorAll(SPOKEN)];
  const isOwn = (part) => part.offsetParent && !part.closest(".reading-aids, details:not([open])") && !parts.some((other) => other !== part && other.contains(part));
  for (const part of parts.filter(isOwn)) {
    const words = new SpeechSynthesisUtterance(part.innerText.replace(/\p{Extended_Pictographic}/gu, ""));
    words.voice = offlineVoice();
    speechSynthesis.speak(words);
  }
}

function explain(term) {
  const wasOpen = term.getAttribute("aria-expanded") === "true";
  term.setAttribute("aria-expanded", String(!wasOpen));
  // Under the paragraph, so that the sentence stays in one piece.
  term.meaning ??= h("span.meaning", { role: "status" }, h("b", `${term.textContent}: `), term.dataset.means);
  if (wasOpen) term.meaning.remove();
  else (term.closest("p, li") ?? term.parentElement).append(term.meaning);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if (button.matches(".term")) explain(button);
  if (button.matches(".read-aloud")) readAloud(button);
  if (button.matches(".text-size")) {
    resize(SIZES[(SIZES.indexOf(size) + 1) % SIZES.length]);
    stored((storage) => storage.setItem(KEPT_AS, size));
  }
});

for (const leaving of ["turing:top", "pagehide"]) addEventListener(leaving, () => window.speechSynthesis?.cancel());
if (window.speechSynthesis) speechSynthesis.onvoiceschanged = offerVoice;
offerVoice();
resize(stored((storage) => storage.getItem(KEPT_AS)));
