// What the user's solver printed: anything in one box, its two answers, and the numbers of its working.
/** @import { Diagnosis } from "../../runtime/bridge.js" */
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { ask } from "../../app/asking.js";
import { readText } from "../../app/files.js";
import { grouped } from "../../app/format.js";
import { solved } from "../../app/outcome.js";
import { isPattern } from "../../app/texts.js";
import { reveal } from "../../app/theme.js";
import { FileButton } from "../../ui/controls.jsx";
import { FieldError } from "../../ui/feedback.jsx";
import { hiding } from "../../ui/spoilers.jsx";
import { Basis, InputFirst } from "./basis.jsx";
import { attempt, BLANK, pasted, take, type, typed } from "./evidence.js";
import { kindOf } from "./kinds.js";
import { Verdict } from "./verdict.jsx";

// A browser takes seconds to lay out megabytes in a text box.
const LONGEST_EDITABLE = 200_000;

const BADGES = {
  right: { tone: "good", words: "Right" },
  high: { tone: "bad", words: "Too high" },
  low: { tone: "bad", words: "Too low" },
  rounded: { tone: "warn", words: "Rounded" },
  unknown: { tone: "warn", words: "No proof to judge by" },
};

const WORKING = /** @type {const} */ ([
  ["start", "Start", "rocks before the cycle"],
  ["period", "Period", "rocks in one cycle"],
  ["gain", "Gain", "rows that it adds"],
  ["cycles", "Cycles", "how many you skip"],
  ["remainder", "Remainder", "rocks left over"],
]);

/**
 * @param {{name: keyof typeof BLANK, label: string, hint?: string, report?: Diagnosis,
 *   children?: import("preact").ComponentChildren}} props
 */
function NumberField({ name, label, hint, report, children }) {
  const id = useId();
  const error = report?.errors[name];
  return (
    <div class="field debug-number">
      <div class="debug-number-label">
        <label for={id}>{label}</label>
        {children}
      </div>
      <input
        id={id}
        name={name}
        class="number"
        type="text"
        autocomplete="off"
        spellcheck={false}
        value={typed.value[name]}
        aria-invalid={Boolean(error)}
        aria-describedby={`${id}-note`}
        onInput={({ currentTarget }) => type({ [name]: currentTarget.value })}
      />
      {error ? <FieldError id={`${id}-note`} message={error} /> : <span id={`${id}-note`}>{hint}</span>}
    </div>
  );
}

/** @param {{part: 1 | 2, example?: boolean, report?: Diagnosis}} props */
function AnswerField({ part, example = false, report }) {
  const verdict = (example ? report?.example : report?.parts)?.[part]?.verdict;
  const [name, whose] = example
    ? /** @type {const} */ (["example", "Example"])
    : /** @type {const} */ (["part", "Your"]);
  return (
    <NumberField name={`${name}${part}`} label={`${whose} part ${part}`} report={report}>
      <span role="status" data-testid={`${example ? name : "verdict"}${part}`}>
        {verdict && <span class={`badge ${BADGES[verdict].tone}`}>{BADGES[verdict].words}</span>}
      </span>
    </NumberField>
  );
}

/** @param {{report?: Diagnosis}} props */
function Box({ report }) {
  const id = useId();
  const { output } = typed.value;
  const long = output.length > LONGEST_EDITABLE;
  const error = report?.errors.output;

  /** Output is pasted at the caret, as in any box. @param {Event} event @param {string} text */
  function receive(event, text) {
    if (text.length < 2) return;
    const belongsElsewhere = ["python", "other code"].includes(kindOf(text)) || isPattern(text);
    if (!belongsElsewhere && !long && text.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    take(text);
  }

  return (
    <div class="field debug-box">
      <label class="debug-number-label" for={id}>
        Your solver’s output, or its Python code
      </label>
      <textarea
        id={id}
        wrap="off"
        spellcheck={false}
        readOnly={long}
        placeholder={
          "Paste whatever you have:\nthe answer that was rejected,\nheights or a drawn tower,\nor your whole program."
        }
        value={long ? `${output.slice(0, 2000)}\n… ${grouped(output.length)} characters in all` : output}
        aria-invalid={Boolean(error)}
        aria-describedby={error && `${id}-error`}
        onInput={({ currentTarget }) => type({ output: currentTarget.value })}
        onPaste={(event) => receive(event, event.clipboardData?.getData("text/plain") ?? "")}
        // A phone's clipboard key makes no paste event.
        onBeforeInput={(event) => receive(event, event.data ?? "")}
      />
      <FieldError id={`${id}-error`} message={error} />
    </div>
  );
}

const fillWrong = () =>
  attempt(async () => {
    const [part1, part2] = await ask("debugging.wrong_answers", {});
    if (Object.values(typed.peek()).every((text) => !text)) type({ part1, part2 });
  });

/**
 * Fields that are folded away until they are asked for, and stay out while any is filled.
 * @param {readonly (keyof typeof BLANK)[]} names
 * @param {Diagnosis} [report]
 */
function useFold(names, report) {
  const [unfolded, unfold] = useState(false);
  const filled = names.some((name) => typed.value[name]);
  const shown = unfolded || filled;
  const wanted = names.find((name) => report?.wanted.some((each) => each === name));
  function give() {
    unfold(true);
    requestAnimationFrame(() => Object(document.querySelector(`.debug [name=${wanted}]`)).focus?.());
  }
  const button = { "aria-expanded": shown, disabled: filled, onClick: () => unfold(!unfolded) };
  return { shown, unfold, button, give: wanted && !shown ? give : undefined };
}

/** @param {{give?: () => void, children: string}} props */
const Offer = ({ give, children }) =>
  give ? (
    <button type="button" class="link" onClick={give}>
      {children}
    </button>
  ) : null;

export function Printed() {
  const [report, setReport] = useState(/** @type {Diagnosis | undefined} */ (undefined));
  const example = useFold(["example1", "example2"], report);
  const working = useFold(
    WORKING.map(([name]) => name),
    report,
  );
  const filled = Object.values(typed.value).some(Boolean);
  const verdict = useRef(/** @type {HTMLDivElement | null} */ (null));

  useEffect(() => {
    if (!report?.finding || !pasted.peek()) return;
    pasted.value = false;
    if ((verdict.current?.getBoundingClientRect().top ?? 0) > 0.75 * innerHeight) reveal(verdict.current, "start");
  }, [report]);

  function clear() {
    type(BLANK);
    example.unfold(false);
    working.unfold(false);
  }

  return (
    <section class="stack" aria-labelledby="debug-why">
      <h3 id="debug-why" class="visually-hidden">
        Why is my answer wrong?
      </h3>
      <div
        class="debug-fields"
        onPasteCapture={() => {
          pasted.value = true;
        }}
      >
        <Box report={report} />
        <AnswerField part={1} report={report} />
        <AnswerField part={2} report={report} />
      </div>
      {example.shown && (
        <fieldset class="debug-working-fields" onFocusIn={() => example.unfold(true)}>
          <legend class="small muted">What the same solver prints for the puzzle’s example, right or wrong.</legend>
          <AnswerField part={1} example report={report} />
          <AnswerField part={2} example report={report} />
        </fieldset>
      )}
      {working.shown && (
        <fieldset class="debug-working-fields" onFocusIn={() => working.unfold(true)}>
          <legend class="small muted">How you worked out part 2. Give any of these, and each is checked.</legend>
          {WORKING.map(([name, label, hint]) => (
            <NumberField key={name} {...{ name, label, hint, report }} />
          ))}
        </fieldset>
      )}
      <div class="row">
        <FileButton id="output-file" onFile={(file) => attempt(async () => take(await readText(file), file.name))}>
          Open a file
        </FileButton>
        <button type="button" {...example.button}>
          Add the example
        </button>
        <button type="button" {...working.button}>
          Check my working
        </button>
        {/* It stays in its place, so that a double click hits nothing else. */}
        <button type="button" class="quiet debug-clear" disabled={!filled} onClick={clear}>
          Clear all
        </button>
      </div>
      <div ref={verdict} class="stack debug-result">
        {filled ? <Basis anyRules /> : <InputFirst />}
        <Verdict question={typed.value} onReport={setReport}>
          <Offer give={example.give}>Give my answers to the example</Offer>
          <Offer give={working.give}>Give the numbers of my working</Offer>
        </Verdict>
      </div>
      {/* A near miss and its cause would give the answer away. */}
      {!filled && !hiding.value && (
        <p class="small muted">
          Only looking?{" "}
          <button type="button" class="link" disabled={!solved.value} onClick={fillWrong}>
            Try it with wrong answers
          </button>
        </p>
      )}
    </section>
  );
}
