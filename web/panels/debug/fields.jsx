// What the user's solver printed: two answers, and a log or a drawing.
import { signal } from "@preact/signals";
import { useEffect, useId, useState } from "preact/hooks";
import { readText, refuseIfLarge } from "../../app/files.js";
import { grouped } from "../../app/format.js";
import { hasJets } from "../../app/kept.js";
import { isLink } from "../../app/link.js";
import { ask, isAbort, messageOf, solved } from "../../app/solver.js";
import { state } from "../../app/state.js";
import { FieldError, FileButton } from "../../ui/controls.jsx";
import { isTyping } from "../../ui/typing.js";

/** @typedef {import("../../runtime/bridge.js").Diagnosis} Report */

const EMPTY = { part1: "", part2: "", output: "" };

/** Outlives the panel, so that a look at another one loses nothing. */
export const typed = signal(EMPTY);

/** @param {Partial<typeof typed.value>} change */
function type(change) {
  typed.value = { ...typed.peek(), ...change };
}

// A browser takes seconds to lay out megabytes in a text box.
const LONGEST_EDITABLE = 200_000;

/** A lone number of more digits than this is taken for part 2. */
const PART_1_DIGITS = 7;

const VERDICTS = {
  right: { tone: "good", words: "Right" },
  high: { tone: "bad", words: "Too high" },
  low: { tone: "bad", words: "Too low" },
  rounded: { tone: "warn", words: "Rounded" },
  unknown: { tone: "warn", words: "No proof to judge by" },
};

/** @param {{part: 1 | 2, report?: Report}} props */
function AnswerField({ part, report }) {
  const id = useId();
  const name = /** @type {const} */ (`part${part}`);
  const error = report?.errors[name];
  const verdict = report?.parts[part]?.verdict;
  return (
    <div class="field">
      <div class="debug-label">
        <label for={id}>Your part {part}</label>
        <span role="status" data-testid={`verdict${part}`}>
          {verdict && <span class={`badge ${VERDICTS[verdict].tone}`}>{VERDICTS[verdict].words}</span>}
        </span>
      </div>
      <input
        id={id}
        class="number"
        type="text"
        autocomplete="off"
        spellcheck={false}
        value={typed.value[name]}
        aria-invalid={Boolean(error)}
        aria-describedby={error && `${id}-error`}
        onInput={({ currentTarget }) => type({ [name]: currentTarget.value })}
      />
      <FieldError id={`${id}-error`} message={error} />
    </div>
  );
}

/** @param {{report?: Report}} props */
export function Fields({ report }) {
  const id = useId();
  const [trouble, setTrouble] = useState("");
  const { part1, part2, output } = typed.value;
  const filled = Boolean(part1 || part2 || output);
  const long = output.length > LONGEST_EDITABLE;
  const error = trouble || report?.errors.output;

  /**
   * Fills fields from a slow source, unless the user has typed in the meantime.
   * @param {() => Promise<Partial<typeof typed.value>>} read
   */
  async function fill(read) {
    const before = typed.peek();
    try {
      const change = await read();
      setTrouble("");
      if (typed.peek() === before) type(change);
    } catch (problem) {
      if (!isAbort(problem)) setTrouble(messageOf(problem));
    }
  }

  /** @param {Event} event @param {DataTransfer | null} data */
  function receive(event, data) {
    const file = data?.files[0];
    const text = data?.getData("text/plain") ?? "";
    if (!file && text.length <= LONGEST_EDITABLE && !long) return;
    event.preventDefault();
    fill(async () => {
      refuseIfLarge("The output", text.length);
      return { output: file ? await readText(file) : text };
    });
  }

  // While this panel is open, a number or a log pasted outside any field is meant for it, not for the jets.
  useEffect(() => {
    /** @param {ClipboardEvent} event */
    function take(event) {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (isTyping(event) || !/[\d#]/.test(text) || hasJets(text) || isLink(text)) return;
      event.preventDefault();
      const [, number] = /^\s*(\d+)\s*$/.exec(text) ?? [];
      fill(async () => {
        refuseIfLarge("The output", text.length);
        return number ? { [number.length > PART_1_DIGITS ? "part2" : "part1"]: number } : { output: text };
      });
    }
    document.addEventListener("paste", take, { capture: true });
    return () => document.removeEventListener("paste", take, { capture: true });
  }, []);

  const fillWrong = () =>
    fill(async () => {
      const [part1, part2] = /** @type {[string, string]} */ (await ask("debugging.wrong_answers", {}));
      return { part1, part2 };
    });

  return (
    <div class="stack">
      <div class="debug-answers">
        <AnswerField part={1} report={report} />
        <AnswerField part={2} report={report} />
      </div>
      <div class="field">
        <label for={id}>Your solver’s output: the height after each rock, or the tower drawn as text</label>
        <textarea
          id={id}
          rows={output ? 5 : 3}
          wrap="off"
          spellcheck={false}
          readOnly={long}
          placeholder={"1, 4, 6, 7, 9, …\nor  rock 3: height 6\nor  |..####.|"}
          value={long ? `${output.slice(0, 2000)}\n… ${grouped(output.length)} characters in all` : output}
          aria-invalid={Boolean(error)}
          aria-describedby={error && `${id}-error`}
          onInput={({ currentTarget }) => {
            setTrouble("");
            type({ output: currentTarget.value });
          }}
          onPaste={(event) => receive(event, event.clipboardData)}
          onDrop={(event) => receive(event, event.dataTransfer)}
        />
        <FieldError id={`${id}-error`} message={error} />
      </div>
      <div class="row">
        <FileButton id="output-file" onFile={(file) => fill(async () => ({ output: await readText(file) }))}>
          Load output
        </FileButton>
        {/* A near miss and its cause would give the answer away. */}
        {(filled || !state.noSpoilers.value) && (
          <button
            type="button"
            disabled={!filled && !solved.value}
            onClick={filled ? () => fill(async () => EMPTY) : fillWrong}
          >
            {filled ? "Clear all three" : "Try it with wrong answers"}
          </button>
        )}
      </div>
    </div>
  );
}
