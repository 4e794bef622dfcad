// Moves wait here, in order and across reloads, until the server has answered them.

const MAX_BATCH = 50;
const RESEND_MS = 2000;
const SIGN_OF_LIFE_MS = 10000;

/** What this tab remembers for one student. It ends with the tab, since devices are shared. */
export class Memory {
  constructor(owner) {
    this.owner = owner;
    this.values = JSON.parse(sessionStorage.getItem(owner) ?? "{}");
  }

  set(name, value) {
    this.values[name] = value;
    sessionStorage.setItem(this.owner, JSON.stringify(this.values));
  }
}

// crypto.randomUUID needs HTTPS, which a classroom does not have.
const newTicket = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36).padStart(7, "0")).join("");

export class Outbox {
  constructor(memory, transmit) {
    this.memory = memory;
    this.transmit = transmit;
    this.parcels = memory.values.parcels ?? [];
    this.sent = "[]";
    this.sentAt = -Infinity;
  }

  add(move) {
    this.keep([...this.parcels, { ...move, ticket: newTicket() }]);
    this.flush();
  }

  /** What is filled in so far. The server plays it only if the teacher moves the class on. */
  standBy(move) {
    this.keep([...this.parcels.filter((parcel) => !parcel.unsent), { ...move, unsent: true, ticket: newTicket() }]);
  }

  of(kind) {
    return this.parcels.filter((parcel) => parcel.kind === kind && !parcel.unsent);
  }

  drop(unwanted) {
    this.keep(this.parcels.filter((parcel) => !unwanted(parcel)));
  }

  /** `answers` gives each ticket's refusal, or null if the move was taken. */
  settle(answers) {
    for (const parcel of this.parcels) parcel.refusal ??= answers[parcel.ticket];
    this.drop((parcel) => parcel.refusal === null);
  }

  keep(parcels) {
    this.parcels = parcels;
    this.memory.set("parcels", parcels);
  }

  flush() {
    const waiting = this.parcels.filter((parcel) => !parcel.refusal).slice(0, MAX_BATCH);
    const tickets = JSON.stringify(waiting.map((parcel) => parcel.ticket));
    const overdue = performance.now() - this.sentAt > (waiting.length ? RESEND_MS : SIGN_OF_LIFE_MS);
    if ((tickets !== this.sent || overdue) && this.transmit(waiting)) {
      this.sent = tickets;
      this.sentAt = performance.now();
    }
  }
}
