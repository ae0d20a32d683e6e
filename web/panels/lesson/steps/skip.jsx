// Step 5: the visitor works out the skip, and each right term adds a line to the program and a piece to the picture.
import { useEffect, useRef, useState } from "preact/hooks";
import { ask, useAsk } from "../../../app/asking.js";
import { isAbort, messageOf } from "../../../app/errors.js";
import { brief, grouped, plural } from "../../../app/format.js";
import { goToMoment } from "../../../app/state.js";
import { CopyButton } from "../../../ui/controls.jsx";
import { Reply } from "../../../ui/feedback.jsx";
import { hiding, Secret } from "../../../ui/spoilers.jsx";
import { eased, useShare } from "../motion.js";
import { Code, Outcome, Unsuited } from "../parts.jsx";
import { useKept } from "../progress.js";
import { after, useOpeningMoment } from "../stage.js";
import { Pieces } from "./pieces.jsx";
import "./skip.css";

/**
 * @typedef {import("../../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../../runtime/bridge.js").Course} Course
 * @typedef {import("../../../runtime/bridge.js").CycleData} Cycle
 * @typedef {import("../../../runtime/bridge.js").Skip} Sheet
 * @typedef {Record<Sheet["blanks"][number]["term"], bigint>} Terms
 */

const HEIGHTS_SHOWN = 16n;

/** @type {Record<keyof Terms, (terms: Terms) => string>} */
const QUESTIONS = {
  start: () => "",
  lead_in: ({ start }) => `The lead-in is the first ${plural(start, "rock")}. How many rows high is it?`,
  period: () => "How many rocks are there in one cycle?",
  gain: () => "How many rows does one cycle add?",
  cycles: () => "After the lead-in, how many whole cycles fit in the trillion?",
  rest: () => "How many rocks are left over after the last whole cycle?",
  remainder: ({ rest }) => `How many rows does that remainder of ${plural(rest, "rock")} add?`,
  answer: () => "So how high is the tower after a trillion rocks?",
};

/** What a right term teaches. @type {Record<keyof Terms, (terms: Terms) => string>} */
const LESSONS = {
  start: () => "Type a number, or a sum with + − * // and %.",
  lead_in: () => "The lead-in happens only once.",
  period: ({ period }) => `The same ${plural(period, "rock")} will fall again and again.`,
  gain: () => "So does every later cycle. A sum will do next: // divides and rounds down, and 10^12 is a trillion.",
  cycles: () => "In the chamber the counts race on, but the top looks the same. Next, % gives what a division leaves.",
  rest: ({ rest }) =>
    rest
      ? "They begin one more cycle, so they land just as the first rocks of the first cycle did."
      : "None, by luck. A program that forgets the remainder would get away with it here.",
  remainder: () => "Forgetting these rows is the first trap of part 2.",
  answer: ({ start, period }) => `That is the height after a trillion rocks, from dropping ${brief(start + period)}.`,
};

/** @param {{known: Solved}} props */
export function Skip({ known }) {
  const course = useAsk("lesson_cycles.course", {});
  const cycle = course.value?.cycle ?? null;
  const sheet = useAsk("lesson_sums.skip", cycle && { start: cycle.start, period: cycle.period });
  return (
    <>
      <p>
        The tower has three parts: a <dfn>lead-in</dfn> before the repeats begin, a great many whole cycles, and a{" "}
        <dfn>remainder</dfn> of rocks too few for one more. Add up their rows.
      </p>
      <Reply of={course}>
        {(planned) =>
          cycle ? (
            <Reply of={sheet}>
              {(sheet) => <Worksheet known={known} course={planned} cycle={cycle} sheet={sheet} />}
            </Reply>
          ) : (
            <Unsuited>No cycle is proved for this pattern, so any sum for it would be a guess.</Unsuited>
          )
        }
      </Reply>
    </>
  );
}

/** @param {{known: Solved, course: Course, cycle: Cycle, sheet: Sheet}} props */
function Worksheet({ known, course, cycle, sheet: { blanks, pieces } }) {
  const terms = /** @type {Terms} */ (Object.fromEntries(blanks.map(({ term, value }) => [term, value])));
  const [filled, setFilled] = useKept(known, "terms filled", 1);
  const [told, setTold] = useKept(known, "a term was told", false);
  const [text, setText] = useState("");
  const [objection, setObjection] = useState("");
  const [typed, setTyped] = useState(false);
  const checking = useRef(new AbortController());
  const [field, again] = [
    useRef(/** @type {HTMLInputElement | null} */ (null)),
    useRef(/** @type {HTMLButtonElement | null} */ (null)),
  ];
  const veiled = hiding.value;
  const has = (/** @type {keyof Terms} */ term) => blanks.findIndex((blank) => blank.term === term) < filled;
  const [blank, latest] = [blanks[filled], blanks[filled - 1]?.term ?? "start"];

  // The chamber leaps by whole cycles, ever more of them, until the last.
  const [share, leap, setShare] = useShare(3.5, has("cycles") ? 1 : 0);
  const laps = share < 1 ? BigInt(Math.ceil(Number(terms.cycles) ** eased(share))) : terms.cycles;
  const rock = has("rest")
    ? known.parts[1].rocks
    : cycle.start + (has("cycles") ? laps : has("lead_in") ? 1n : 0n) * cycle.period;
  const opened = useRef(false);
  useOpeningMoment(after(rock));
  useEffect(() => {
    if (opened.current) goToMoment(after(rock));
    opened.current = true;
  }, [rock]);
  useEffect(() => () => checking.current.abort(), []);
  useEffect(() => {
    if (!blank && document.activeElement === document.body) again.current?.focus({ preventScroll: true });
  }, [blank]);

  /** @type {(count: number, byHand: boolean) => void} */
  function fill(count, byHand) {
    checking.current.abort();
    if (count === 1) setShare(0);
    else if (blank?.term === "cycles") leap();
    setTold(count > 1 && (told || !byHand));
    setFilled(count);
    setTyped(byHand);
    setText("");
    setObjection("");
  }

  /** @param {Event} event */
  async function check(event) {
    event.preventDefault();
    field.current?.focus();
    if (!blank || !text.trim()) return;
    checking.current.abort();
    checking.current = new AbortController();
    try {
      const { signal } = checking.current;
      const { value, objection } = await ask(
        "lesson_sums.mark",
        { start: cycle.start, period: cycle.period, term: blank.term, text },
        { signal },
      );
      if (objection) setObjection(`${brief(value)}? ${objection}`);
      else fill(filled + 1, true);
    } catch (error) {
      if (!isAbort(error)) setObjection(messageOf(error));
    }
  }

  // What was shown before No spoilers came on is hidden again, like every other figure on the page.
  if (veiled && told) {
    queueMicrotask(() => fill(1, false));
    return null;
  }
  const lines = blanks.slice(0, filled).map(({ term, code }) => ({ code, marked: term === latest && filled > 1 }));
  const whole = [...course.lines, ...blanks].map(({ code }) => `${code}\n`).join("");
  return (
    <div class="lesson-task card stack">
      <div class="lesson-skip">
        <Pieces {...{ pieces, terms, has, laps }} />
        <Code label="The rest of the program" lines={lines} />
      </div>
      {blank ? (
        <form class="stack" onSubmit={check}>
          <Heights cycle={cycle} rest={has("rest") ? terms.rest : null} />
          <div class="lesson-question">
            <label for="lesson-term">{QUESTIONS[blank.term](terms)}</label>
            <div class="row">
              <input
                ref={field}
                id="lesson-term"
                class="number"
                type="text"
                autocomplete="off"
                autocapitalize="off"
                spellcheck={false}
                enterkeyhint="go"
                value={text}
                aria-invalid={objection !== ""}
                onInput={({ currentTarget }) => setText(currentTarget.value)}
              />
              <button type="submit" class="primary">
                Check
              </button>
              {!veiled && (
                <button type="button" onClick={() => fill(filled + 1, false)}>
                  Show me
                </button>
              )}
            </div>
          </div>
        </form>
      ) : (
        <div class="lesson-close">
          <p class="lesson-total number" data-testid="total">
            {grouped(terms.lead_in)} + {grouped(terms.cycles)} × {grouped(terms.gain)} + {grouped(terms.remainder)} ={" "}
            <b>{grouped(terms.answer)}</b>
          </p>
          <div class="row">
            <CopyButton text={whole} label="Copy the program">
              Copy the program
            </CopyButton>
            <button ref={again} type="button" onClick={() => fill(1, false)}>
              Start again
            </button>
          </div>
        </div>
      )}
      <Outcome tone={objection ? "bad" : typed ? "good" : ""}>
        {objection || (
          <>
            {filled > 1 && <b>{grouped(terms[latest])}. </b>}
            {LESSONS[latest](terms)}
            {veiled && filled === 1 && " No spoilers is on, so your terms are checked but never shown."}
          </>
        )}
      </Outcome>
    </div>
  );
}

/**
 * The heights that the program kept: all of a short cycle's, or else its ends and those around the remainder's.
 * @param {{cycle: Cycle, rest: bigint | null}} props
 */
function Heights({ cycle: { start, period }, rest }) {
  const all = period < HEIGHTS_SHOWN ? Array.from({ length: Number(period) }, (_, at) => BigInt(at)) : [];
  const inside = rest === null ? [] : all.length ? all : [-2n, -1n, 0n, 1n, 2n].map((off) => rest + off);
  const rocks = [0n, ...inside.filter((at) => at > 0n && at < period), period].map((at) => start + at);
  const asked = useAsk("lesson_cycles.notes", { rocks, rows: 1 });
  const notes = asked.value ?? asked.previous ?? [];
  if (rest === null) {
    return (
      <p class="muted" data-testid="moments">
        The cycle runs from{" "}
        {notes.map(({ rock, height }, at) => (
          <span key={rock}>
            {at > 0 && " to "}
            <b>{plural(rock, "rock")}</b> (height{" "}
            <b>
              <Secret rock={rock}>{grouped(height)}</Secret>
            </b>
            )
          </span>
        ))}
        .
      </p>
    );
  }
  return (
    <dl class="lesson-heights" aria-label="The heights in the first cycle">
      <div>
        <dt>Rocks</dt>
        <dd>Height</dd>
      </div>
      {notes.map(({ rock, height }) => (
        <div key={rock}>
          <dt>{grouped(rock)}</dt>
          <dd>
            <Secret rock={rock}>{grouped(height)}</Secret>
          </dd>
        </div>
      ))}
    </dl>
  );
}
