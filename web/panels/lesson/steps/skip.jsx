// Step 5: the visitor works out the skip, and each right term adds a line to the program and a piece to the picture.
import { useEffect, useRef, useState } from "preact/hooks";
import { ask, useAsk } from "../../../app/asking.js";
import { isAbort, messageOf } from "../../../app/errors.js";
import { brief, grouped, plural } from "../../../app/format.js";
import { goToMoment } from "../../../app/state.js";
import { CopyButton } from "../../../ui/controls.jsx";
import { Reply } from "../../../ui/feedback.jsx";
import { hiding, isSecret } from "../../../ui/spoilers.jsx";
import { eased, useShare } from "../motion.js";
import { Code, Outcome, Unsuited, useFocusKept } from "../parts.jsx";
import { useKept } from "../progress.js";
import { after, useOpeningMoment } from "../stage.js";
import { Heights } from "./heights.jsx";
import { Pieces } from "./pieces.jsx";
import "./skip.css";

/**
 * @typedef {import("../../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../../runtime/bridge.js").Course} Course
 * @typedef {import("../../../runtime/bridge.js").CycleData} Cycle
 * @typedef {import("../../../runtime/bridge.js").Skip} Sheet
 * @typedef {Record<Sheet["blanks"][number]["term"], bigint>} Terms
 */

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

/** Each term once it is right, and what it teaches. @type {Record<keyof Terms, (terms: Terms) => [string, string]>} */
const LESSONS = {
  start: () => ["", "Type a number, or a sum such as 7 - 3."],
  lead_in: ({ lead_in }) => [plural(lead_in, "row"), "The lead-in happens only once."],
  period: ({ period }) => [plural(period, "rock"), "They will fall in the same way again and again."],
  gain: ({ gain }) => [plural(gain, "row"), "Now type a sum: 10^12 is a trillion, and // divides and rounds down."],
  cycles: ({ cycles }) => [
    plural(cycles, "cycle"),
    "The chamber skips them all. Next, % gives what a division leaves over.",
  ],
  rest: ({ rest }) => [
    plural(rest, "rock"),
    rest
      ? "They begin one more cycle, so they land as the first cycle's first rocks did."
      : "That is luck: a program that forgets the remainder gets away with it here.",
  ],
  remainder: ({ remainder }) => [plural(remainder, "row"), "Leaving the remainder out is a common bug."],
  answer: ({ start, period }) => [
    "",
    `The height after a trillion rocks, from dropping only ${brief(start + period)}.`,
  ],
};

/** @param {{known: Solved}} props */
export function Skip({ known }) {
  const course = useAsk("lesson_cycles.course", {});
  const cycle = course.value?.cycle ?? null;
  const sheet = useAsk("lesson_sums.skip", cycle && { start: cycle.start, period: cycle.period });
  return (
    <>
      <p>
        Cut the tower in three: a <dfn>lead-in</dfn> before the first cycle, a great many whole cycles, and a{" "}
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
  const [sheet, setSheet] = useKept(known, "terms filled", { filled: 1, open: false });
  // What was worked out in the open is hidden once No spoilers comes on, like every other figure on the page.
  const veiled = hiding.value;
  const { filled, open } = veiled && sheet.open ? { filled: 1, open: false } : sheet;
  const [text, setText] = useState("");
  const [objection, setObjection] = useState("");
  const [typed, setTyped] = useState(false);
  const checking = useRef(new AbortController());
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const has = (/** @type {keyof Terms} */ term) => blanks.findIndex((blank) => blank.term === term) < filled;
  const [blank, latest] = [blanks[filled], blanks[filled - 1]?.term ?? "start"];

  // The chamber leaps by whole cycles, ever more of them, until the last.
  const [share, leap, setShare] = useShare(3.5, has("cycles") ? 1 : 0);
  const leapt = share < 1 ? BigInt(Math.ceil(Number(terms.cycles) ** eased(share))) : terms.cycles;
  const laps = has("cycles") ? leapt : BigInt(has("lead_in"));
  const rock = has("answer") ? known.parts[1].rocks : cycle.start + laps * cycle.period;
  const opened = useRef(false);
  useOpeningMoment(after(rock));
  useEffect(() => {
    if (opened.current) goToMoment(after(rock));
    opened.current = true;
  }, [rock]);
  useEffect(() => () => checking.current.abort(), []);
  useFocusKept(!blank);

  /** @type {(count: number, byHand: boolean) => void} */
  function fill(count, byHand) {
    checking.current.abort();
    if (count === 1) setShare(0);
    else if (blank?.term === "cycles") leap();
    setSheet({ filled: count, open: count > 1 && (open || !veiled) });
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
      if (objection) setObjection(`Not ${brief(value)}. ${objection}`);
      else fill(filled + 1, true);
    } catch (error) {
      if (!isAbort(error)) setObjection(messageOf(error));
    }
  }

  const lines = blanks.map(({ term, code }) =>
    has(term) ? { code, marked: term === latest && filled > 1 } : { code: `${term} = ?`, faint: true },
  );
  const [figure, lesson] = LESSONS[latest](terms);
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
            {course.holds && (
              <CopyButton text={whole} label="Copy the program">
                Copy the program
              </CopyButton>
            )}
            <button type="button" onClick={() => fill(1, false)}>
              Start again
            </button>
          </div>
        </div>
      )}
      <Outcome tone={objection ? "bad" : typed ? "good" : ""}>
        {objection || (
          <>
            {figure && <b>{figure}. </b>}
            {lesson}
            {veiled && filled === 1 && " No spoilers is on, so your terms are checked but never shown."}
          </>
        )}
      </Outcome>
      {blank && [0n, cycle.period, has("rest") ? terms.rest : 0n].some((later) => isSecret(cycle.start + later)) && (
        <Unsuited>No spoilers hides a height that this sum needs. Get it from your own part 1 program.</Unsuited>
      )}
    </div>
  );
}
