// What the scripts share. The socket's own types come from turing/classroom/screen/payload.py.

type App = import("./room.js").App;
type Data = ScreenData & PageData;

/** A move, with the fields of its dataclass on the server. */
interface Parcel {
  kind: string;
  ticket?: string;
  refusal?: string | null;
  [field: string]: any;
}

/** Builds one screen. `update` gets each new payload, and `tick` the round's time. */
type ScreenBuilder = (
  app: App,
  data: Data,
) => { element: HTMLElement; focus?: HTMLElement; update?(data: Data): void; tick?(now: number): void };

/** One kind of question in the verdict form. */
interface Question {
  missing: string;
  fields(room: RoomData): unknown;
  suspects(room: RoomData, fields: FormData): unknown[];
  read(room: RoomData, fields: FormData): object | false;
  inWords(room: RoomData, verdict: RoomData["verdict"]): string;
}

/** Set by browser.js. */
declare var browserCan: { game: boolean; lessons?: boolean };
