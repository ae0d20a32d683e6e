// The jet pattern: typed, pasted, dropped, picked or chosen from the examples.
import { signal } from "@preact/signals";
import { openFile, refuseIfLarge } from "../app/files.js";
import { grouped } from "../app/format.js";
import { isLink, readLink } from "../app/link.js";
import { taker } from "../app/panel.js";
import { loadInput, outcome } from "../app/solver.js";
import { OPENING, restore, setInput, state } from "../app/state.js";
import { isPattern } from "../app/texts.js";
import { FileButton } from "../ui/controls.jsx";
import { isTyping } from "../ui/typing.js";
import { Reading } from "./reading.jsx";
import "./input.css";

/** A text box freezes the page while it lays out a long line, so longer text is only previewed. */
const LONGEST_EDITABLE = 30_000;
const PREVIEW = 2000;
const CUT = "…";

// In characters: from these lengths on, a paste is taken for a whole input.
const SHORTEST_PASTED = 4;
const PUZZLE_SIZED = 10_000;

const dragging = signal(false);

/** @param {string} text */
function give(text) {
  if (text.length <= OPENING.maxBytes) setInput(text);
  else loadInput(async () => refuseIfLarge("That text", text.length));
}

/** Takes a paste or a drop anywhere on the page that nothing else wants. */
export function listenForInput() {
  document.addEventListener("paste", (event) => {
    if (event.defaultPrevented) return;
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (isTyping(event) && Object(event.target).id !== "jets") return;
    if (isLink(text)) {
      // It opens here, whichever copy of Rockfall made it.
      event.preventDefault();
      loadInput(async (signal) => restore(await readLink(text, signal)));
    } else if (file && !text) openFile(file);
    else if (text && !isTyping(event)) (isPattern(text) ? give : (taker.peek() ?? give))(text);
  });

  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    dragging.value = Boolean(hasFiles(event)) && !event.defaultPrevented;
    if (hasFiles(event)) event.preventDefault();
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) dragging.value = false;
  });
  document.addEventListener("drop", (event) => {
    dragging.value = false;
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    openFile(file);
  });
}

export function Input() {
  const text = state.input.value;
  const long = text.length > LONGEST_EDITABLE;
  const example = OPENING.examples.find((candidate) => candidate.text === text);
  const preview = text.slice(0, PREVIEW) + CUT;
  const now = outcome.value;

  /**
   * Nobody means to join a pasted input to an example, or to the input before it.
   * @param {ClipboardEvent & {currentTarget: HTMLTextAreaElement}} event
   */
  function paste({ clipboardData, currentTarget }) {
    const { length } = clipboardData?.getData("text/plain") ?? "";
    const whole = example ? length >= SHORTEST_PASTED : Math.min(length, text.length) >= PUZZLE_SIZED;
    if (long || whole) currentTarget.select();
  }

  /**
   * Steps in where the box's own editing would freeze the page, or change only the preview.
   * @param {InputEvent & {currentTarget: HTMLTextAreaElement}} event
   */
  function beforeInput(event) {
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const added = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
    if (!long && added.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    const whole = selectionEnd - selectionStart === value.length;
    if (!long || whole) give(value.slice(0, selectionStart) + added + value.slice(selectionEnd));
  }

  return (
    <section class={dragging.value ? "input dropping" : "input"} aria-label="Input">
      <div class="input-head">
        <label for="jets">Jet pattern</label>
        <select
          aria-label="Examples"
          value={example?.name ?? ""}
          onChange={({ currentTarget }) =>
            setInput(OPENING.examples.find(({ name }) => name === currentTarget.value)?.text ?? text)
          }
        >
          <option value="" disabled hidden>
            Examples
          </option>
          {OPENING.examples.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <FileButton id="file" onFile={openFile}>
          <span class="wide-only">Open a file</span>
        </FileButton>
      </div>
      <textarea
        id="jets"
        rows={3}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        placeholder="Paste your puzzle input here, or drop its file anywhere on the page."
        value={long ? preview : text}
        aria-invalid={now.phase === "refused" && text !== ""}
        aria-describedby="reading"
        onFocus={({ currentTarget }) => currentTarget.select()}
        onPaste={paste}
        onBeforeInput={beforeInput}
        onInput={({ currentTarget }) => {
          // Undo and composition cannot be prevented, and must not turn the preview into the input.
          if (long && currentTarget.value.includes(CUT)) currentTarget.value = preview;
          else give(currentTarget.value);
        }}
      />
      <div id="reading" class="reading">
        <Reading example={Boolean(example)} editable={!long} />
        {long && (
          <p class="small muted">
            Too long to edit here: the box shows the first {grouped(PREVIEW)} of {grouped(text.length)} characters.
            Pasting replaces them all.
          </p>
        )}
      </div>
    </section>
  );
}
