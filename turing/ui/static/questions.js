// The first part of the verdict form, for each kind of question, and an answer in words.

import { h, player } from "./dom.js";

const NO_BOTS = "no bots";
const CALLS = { human: "Human", machine: "Machine", unsure: "Unsure" };

export const choice = (type, name, value, ...label) => h("label.choice", h("input", { type, name, value }), ...label);
export const question = (title, ...body) => h("fieldset.card", h("legend", title), ...body);
export const optional = (title) => [title, h("small", " (if you like)")];

/** @type {Question} */
const who = {
  missing: "Choose who was the bot, or No bots.",
  fields(room) {
    const interview = room.role === "judge";
    return question(
      interview ? "Was the witness a bot?" : "Who was the bot?",
      h(
        ".choices",
        room.suspects.map((alias) => choice("radio", "accused", alias, interview ? "A bot" : player(room, alias))),
        choice("radio", "accused", NO_BOTS, interview ? "A person" : "No bots"),
      ),
    );
  },
  suspects: (room, fields) => fields.getAll("accused"),
  read: (room, fields) => fields.has("accused") && { accused: fields.get("accused") === NO_BOTS ? null : fields.get("accused") },
  inWords: (room, { accused }) => (accused ? `${accused} was the bot` : "there were no bots"),
};

/** @type {Question} */
const marks = {
  missing: "Choose human, machine or unsure for each side.",
  fields: (room) =>
    room.suspects.map((alias) => {
      const radios = (name, options) => h(".choices.small", options.map((option) => choice("radio", `${name} ${alias}`, option, option)));
      const likeness = h("input", { type: "range", name: `likeness ${alias}`, min: 0, max: 100, value: 50, oninput: () => (score.value = likeness.value) });
      const score = h("output", "50");
      return question(
        player(room, alias),
        h(".choices.small", Object.entries(CALLS).map(([call, label]) => choice("radio", `call ${alias}`, call, label))),
        h("label.if-machine", h("span", "How human did it seem? ", score), likeness, h("span.ends.faint", h("span", "0: not at all"), h("span", "100: completely"))),
        room.guesses && h(".if-human", h("p", optional("Their age and first language")), radios("age", room.choices.ageGroups), radios("language", room.choices.firstLanguages)),
      );
    }),
  suspects: (room, fields) => room.suspects.filter((alias) => fields.get(`call ${alias}`) === "machine"),
  read(room, fields) {
    const made = room.suspects.map((alias) => {
      const call = fields.get(`call ${alias}`);
      if (call === "machine") return { alias, call, likeness: Number(fields.get(`likeness ${alias}`)) };
      if (call === "human") return { alias, call, age_group: fields.get(`age ${alias}`), first_language: fields.get(`language ${alias}`) };
      return { alias, call };
    });
    return made.every((mark) => mark.call) && { marks: made };
  },
  inWords: (room, verdict) =>
    verdict.marks
      .map(({ alias, call, likeness }) => ({ human: `${alias} was human`, machine: `${alias} was a machine`, unsure: `${alias} might be either` })[call] + (likeness === null ? "" : ` (${likeness} of 100)`))
      .join(" and "),
};

/** @type {Question} */
const kind = {
  missing: "Choose which kind of bot it was.",
  fields: (room) =>
    question("Which kind of bot was it?", h(".choices.stack", room.choices.levels.map(([level, name, about]) => choice("radio", "level", level, h("span", h("b", `${name}. `), about))))),
  suspects: (room) => room.suspects,
  read: (room, fields) => fields.has("level") && { level: Number(fields.get("level")) },
  inWords: (room, { level }) => `it was: ${levelName(room, level)}`,
};

export const QUESTIONS = { who, marks, kind };

/** @param {RoomData} room */
export const levelName = (room, level) => room.choices.levels.find(([number]) => number === level)[1];

export const said = (room, verdict) => `said ${QUESTIONS[room.question].inWords(room, verdict)}`;
