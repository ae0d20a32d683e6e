// The jet pattern's box, with its menu and its file button.
import { grouped, plural } from "../app/format.js";
import {
  borrow,
  bringBack,
  earlierInputs,
  editInput,
  goBack,
  replaceInput,
  sameRules,
  wayBack,
} from "../app/inputs.js";
import { outcome } from "../app/outcome.js";
import { inputsGiven, OPENING, PUZZLE_RULES, state } from "../app/state.js";
import { FileButton } from "../ui/controls.jsx";
import { Trouble } from "../ui/feedback.jsx";
import { dragging, openFile, take, unreadFile } from "./intake.js";
import { Reading } from "./reading.jsx";
import { askingForInput, stopAsking } from "./ways.jsx";
import "./input.css";

/** A text box freezes the page while it lays out a long line, so longer text is only previewed. */
const LONGEST_EDITABLE = 30_000;
const PREVIEW = 2000;
const CUT = "…";

/** Whether the change under way in the box is to all of its text. */
let overAll = false;

/** Whether the text on show came from typing in the box. */
let typed = false;
inputsGiven.subscribe(() => {
  typed = false;
});

/** The box's own undo knows only of typing. @param {KeyboardEvent} event */
function undoPaste(event) {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  if (!isUndo || typed || !wayBack.value) return;
  event.preventDefault();
  goBack();
}

export function Input() {
  const example = OPENING.examples.find(({ text }) => text === state.input.value);
  const asking = askingForInput.value;
  const text = asking && example ? "" : state.input.value;
  const long = text.length > LONGEST_EDITABLE;
  const preview = text.slice(0, PREVIEW) + CUT;

  /**
   * Only a keystroke edits. Text that comes in one piece, dropped or from a phone's clipboard key, is a whole input.
   * @param {InputEvent & {currentTarget: HTMLTextAreaElement}} event
   */
  function beforeInput(event) {
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const added = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
    overAll = selectionEnd - selectionStart === value.length;
    const whole = [...added.trim()].length > 1 && event.cancelable && !event.inputType.startsWith("history");
    if (whole || long) event.preventDefault();
    if (whole) take(added);
    else if (long && overAll) replaceInput(added);
  }

  /** @param {InputEvent & {currentTarget: HTMLTextAreaElement}} event */
  function input({ currentTarget }) {
    // Undo and composition cannot be prevented, and must not turn the preview into the input.
    if (long && currentTarget.value.includes(CUT)) currentTarget.value = preview;
    else (overAll ? replaceInput : editInput)(currentTarget.value);
    [overAll, typed] = [false, true];
  }

  return (
    <section class={dragging.value ? "input dropping" : "input"} aria-label="Input">
      <label for="jets">Jet pattern</label>
      <textarea
        id="jets"
        rows={3}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        placeholder="Paste your puzzle input here, or drop its file anywhere on the page."
        value={long ? preview : text}
        aria-invalid={outcome.value.phase === "refused" && text !== ""}
        aria-describedby={asking ? "input-request" : "reading"}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onBeforeInput={beforeInput}
        onInput={input}
        onKeyDown={undoPaste}
      />
      <div class="input-tools">
        <Menu chosen={text && example ? example.name : ""} />
        <FileButton id="file" onFile={openFile}>
          <span class="wide-only">Open a file</span>
        </FileButton>
      </div>
      <div id="reading" class="reading">
        <Reading example={Boolean(example)} editable={!long} />
        <Trouble message={unreadFile.value} />
        {long && (
          <p class="small muted aside">
            Too long to edit here: the box shows the first {grouped(PREVIEW)} of {grouped(text.length)} characters.
            Pasting replaces them all.
          </p>
        )}
      </div>
    </section>
  );
}

/** An earlier input in a line: `>><<><>><<<>… 10,091 characters, other rules`. @param {import("../app/ownership.js").Earlier} puzzle */
function describe({ input, rules, source }) {
  const text = input.trim();
  const notes = [
    plural(text.length, "character"),
    !sameRules(rules, PUZZLE_RULES) && "other rules",
    source && "a changed copy",
  ];
  return `${text.slice(0, 12)}${text.length > 12 ? CUT : ""} ${notes.filter(Boolean).join(", ")}`;
}

/** The examples, and after them every earlier input. @param {{chosen: string}} props */
function Menu({ chosen }) {
  const earlier = earlierInputs.value;

  /** @param {Event & {currentTarget: HTMLSelectElement}} event */
  function choose({ currentTarget: { value } }) {
    const example = OPENING.examples.find(({ name }) => name === value);
    const puzzle = earlier[Number(value)];
    stopAsking();
    if (example) borrow("example", { input: example.text });
    else if (puzzle) bringBack(puzzle);
  }

  return (
    <select aria-label="Examples" value={chosen} onChange={choose}>
      <option value="" disabled hidden>
        Examples
      </option>
      {OPENING.examples.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
      {earlier.length > 0 && (
        <optgroup label="Your earlier inputs">
          {earlier.map((puzzle, index) => (
            <option key={index} value={index}>
              {describe(puzzle)}
            </option>
          ))}
        </optgroup>
      )}
    </select>
  );
}
