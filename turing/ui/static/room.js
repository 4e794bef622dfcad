// The screens of a student who has joined, and what they share.

import { audienceScreen } from "./audience.js";
import { chatScreen } from "./chat.js";
import { h, hero, setText } from "./dom.js";
import { openLobbyScreen } from "./lobby.js";
import { Memory, Outbox } from "./outbox.js";
import { revealScreen } from "./reveal.js";
import { verdictScreen } from "./verdict.js";
import { getReadyScreen, judgedScreen, outsideScreen, questionScreen, waitingScreen } from "./waiting.js";

const OFFLINE_MS = 4000;
const TOAST_MS = 5000;
// These show their own refusals, where the move was made.
const KEPT_WHEN_REFUSED = ["say", "judge", "propose"];

/** @param {Data} data */
function screenFor({ student, room, lobby, question, audience }, memory) {
  if (student.standing !== "member") return outsideScreen;
  if (audience) return audienceScreen;
  if (question) return questionScreen;
  if (lobby && (!room || lobby.got || memory.values.doneWith === room.round)) return openLobbyScreen;
  if (!room) return waitingScreen;
  if (room.phase === "verdict") return room.mayJudge ? verdictScreen : judgedScreen;
  return { waiting: getReadyScreen, chat: chatScreen, reveal: revealScreen }[room.phase];
}

export class App {
  constructor(root, owner, line) {
    this.root = root;
    this.memory = new Memory(owner);
    this.outbox = new Outbox(this.memory, (parcels) => line.send(parcels));
    this.banners = Object.fromEntries(["offline", "teacher", "paused", "rehearsal", "personal", "toast"].map((name) => [name, h(`p.banner.${name}`, { role: "status", dir: "auto" })]));
    this.stage = h("main");
    this.cover = h("main.eyes-front", { role: "alert", hidden: "" }, hero("👀", "Eyes front", h("p.lead", "Look at your teacher. Your work is safe.")));
    root.replaceChildren(...Object.values(this.banners), this.stage, this.cover);
    this.offset = -Infinity;
    this.tickedAt = performance.now();
  }

  /** The server's time. A device's own clock may be far out. */
  now() {
    return performance.now() / 1000 + this.offset;
  }

  /** The round's own clock, which stands still during a pause. */
  roundTime() {
    const { room } = this.data;
    return room?.pausedAt ?? this.now() - (room?.behind ?? 0);
  }

  toast(text) {
    setText(this.banners.toast, text);
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => setText(this.banners.toast, ""), TOAST_MS);
  }

  /** A modal question, whose safe answer comes first. */
  ask(title, body, stay, go, onclick) {
    const buttons = h("form.buttons", { method: "dialog" }, h("button.primary", stay), h("button", { onclick }, go));
    const dialog = h("dialog", { onclose: () => dialog.remove() }, h("h2", title), h("p", body), buttons);
    this.stage.appendChild(dialog).showModal();
  }

  hear(now) {
    this.silentSince = performance.now();
    // The quickest delivery gives the truest offset, and keeping it keeps the countdown smooth.
    const offset = now - performance.now() / 1000;
    if (offset > this.offset || offset < this.offset - 3) this.offset = offset;
    // A hidden tab's timers all but stop, and the server hangs up on silence.
    this.outbox.flush();
  }

  /** @param {Data} data */
  show(data) {
    this.data = data;
    this.outbox.settle(data.answers);
    this.outbox.drop((parcel) => {
      const passing = parcel.refusal && !(KEPT_WHEN_REFUSED.includes(parcel.kind) && [undefined, data.room?.round].includes(parcel.round));
      if (passing) this.toast(parcel.refusal);
      return passing;
    });
    setText(this.banners.teacher, data.announcement ? `📣 Teacher: ${data.announcement}` : "");
    setText(this.banners.personal, data.notice);
    setText(this.banners.paused, data.room?.pausedAt ? "⏸ Paused. Eyes on your teacher." : "");
    setText(this.banners.rehearsal, data.classKind === "rehearsal" ? "Rehearsal: the other students are simulated." : "");
    this.stage.hidden = data.eyesFront;
    this.cover.hidden = !data.eyesFront;
    this.redraw();
    this.follow(data);
  }

  /** A teacher who has taken a seat stays, since their lessons are their own. @param {Data} data */
  follow({ goTo, teacher }) {
    if (!goTo || teacher || !browserCan.lessons || this.leaving) return;
    this.leaving = true;
    location.replace(`/${goTo}`);
  }

  /** @param {Parcel} move */
  send(move) {
    this.outbox.add(move);
    this.redraw();
  }

  redraw() {
    const build = screenFor(this.data, this.memory);
    const round = this.data.room?.round;
    if (round !== this.round) {
      this.outbox.drop((parcel) => parcel.round && parcel.round !== round && (parcel.refusal || parcel.kind !== "say"));
    }
    const key = JSON.stringify([round, this.data.student.standing, this.data.question, this.data.audience?.part]);
    if (build !== this.build || key !== this.key) {
      this.build = build;
      this.round = round;
      this.key = key;
      this.screen = build(this, this.data);
      this.stage.replaceChildren(this.screen.element);
      const heading = this.stage.querySelector("h1");
      heading.tabIndex = -1;
      (this.screen.focus ?? heading).focus();
    }
    this.screen.update?.(this.data);
    this.screen.tick?.(this.roundTime());
  }

  tick() {
    const now = performance.now();
    // Silence while the phone slept or the tab was hidden says nothing about the connection.
    if (document.hidden || now - this.tickedAt > 2000) this.silentSince = now;
    this.tickedAt = now;
    setText(this.banners.offline, now - this.silentSince < OFFLINE_MS ? "" : "Reconnecting… Your messages will be sent when you are back.");
    this.outbox.flush();
    this.screen.tick?.(this.roundTime());
  }
}
