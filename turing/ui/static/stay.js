// The student's element, from joining on. The bare page and Streamlit's pages both mount it.

import { cards, h, hero } from "./dom.js";
import { joinScreen } from "./join.js";
import { Line } from "./line.js";
import { App } from "./room.js";

const PATIENCE_MS = 8000;

/** One page's stay in the game, drawn inside `root`. */
export class Stay {
  /** @param {HTMLElement} root @param {PageData} page */
  constructor(root, page) {
    this.root = root;
    this.page = page;
    /** @type {App} */
    this.app = null;
    this.timer = setInterval(() => this.tick(), 200);
    this.draw(cards(h("p.lead.centred", "Connecting…")));
    this.connect();
  }

  draw(screen) {
    this.root.replaceChildren(h("main", screen));
  }

  connect() {
    if (this.line) return;
    this.line = new Line(this.page.socket, (frame) => this.receive(frame));
    const advice = h("p", "This page keeps trying. If nothing happens, tell your teacher and open the ", h("a", { href: "/check" }, "connection check"), ".");
    this.patience = setTimeout(() => this.draw(cards(hero("📶", "No connection yet", advice))), PATIENCE_MS);
  }

  hangUp() {
    clearTimeout(this.patience);
    this.line?.hangUp();
    this.line = null;
  }

  /** @param {Frame} frame */
  receive({ now, screen, signedOut, problem }) {
    clearTimeout(this.patience);
    if (problem) return this.app ? this.app.toast(problem) : this.draw(cards(hero("✋", problem)));
    if (signedOut && !this.app && this.page.socket === "/room") {
      this.hangUp();
      sessionStorage.clear();
      return this.draw(joinScreen(this.page, () => this.connect()));
    }
    // Another tab may have handed the device to someone else. A new page keeps nothing of the last.
    if (signedOut || (screen && this.app && screen.student.returnCode !== this.app.memory.owner)) {
      sessionStorage.clear();
      this.end();
      return location.replace("/");
    }
    if (screen) this.app ??= new App(this.root, screen.student.returnCode, this.line);
    this.app.hear(now);
    if (screen) this.app.show({ ...screen, ...this.page });
  }

  tick() {
    this.line?.mend();
    this.app?.tick();
    // A phone's keyboard covers the page instead of shrinking it.
    const { height, offsetTop, scale } = window.visualViewport;
    Object.assign(this.root.style, scale > 1.01 ? { height: "", top: "" } : { height: `${height}px`, top: `${offsetTop}px` });
  }

  end() {
    clearInterval(this.timer);
    this.hangUp();
    this.root.remove();
  }
}
