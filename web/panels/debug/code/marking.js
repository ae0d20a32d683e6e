// Lines that the debugger points at, which keep their marks while the code around them is edited.
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, gutterWidgetClass, WidgetType } from "@codemirror/view";

/** @typedef {{line: number, kind: "likeliest" | "suspect" | "stepped", note?: string}} Marked */

/** The debugger puts code between backticks. Here it is every second part. @param {string} words */
export const splitCode = (words) => words.split(/`([^`]+)`/);

class Note extends WidgetType {
  /** @param {string} words */
  constructor(words) {
    super();
    this.words = words;
  }

  /** @param {Note} other */
  eq(other) {
    return other.words === this.words;
  }

  toDOM() {
    const note = Object.assign(document.createElement("div"), { className: "note" });
    for (const [at, textContent] of splitCode(this.words).entries())
      note.append(Object.assign(document.createElement(at % 2 ? "code" : "span"), { textContent }));
    return note;
  }
}

class NumberClass extends GutterMarker {
  /** @param {string} name */
  constructor(name) {
    super();
    this.elementClass = name;
  }
}

const BESIDE_NOTE = new NumberClass("noted");

export const setMarks = /** @type {import("@codemirror/state").StateEffectType<Marked[]>} */ (StateEffect.define());

/** @param {import("@codemirror/state").Text} text @param {Marked[]} marks */
function decorate(text, marks) {
  const lines = [];
  const numbers = [];
  for (const { line, kind, note } of marks) {
    if (!Number.isInteger(line) || line < 1 || line > text.lines) continue;
    const { from, to } = text.line(line);
    lines.push(Decoration.line({ class: kind }).range(from));
    if (note) lines.push(Decoration.widget({ widget: new Note(note), block: true, side: 1 }).range(to));
    numbers.push(new NumberClass(kind).range(from));
  }
  return { lines: RangeSet.of(lines, true), numbers: RangeSet.of(numbers, true) };
}

export const marking = StateField.define({
  create: ({ doc }) => decorate(doc, []),
  update({ lines, numbers }, { effects, changes, newDoc }) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value;
    return marks ? decorate(newDoc, marks) : { lines: lines.map(changes), numbers: numbers.map(changes) };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ lines }) => lines),
    gutterLineClass.from(field, ({ numbers }) => numbers),
    gutterWidgetClass.of(() => BESIDE_NOTE),
  ],
});
