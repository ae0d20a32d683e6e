// The Debug panel: why an answer is wrong.
import { useEffect, useState } from "preact/hooks";
import { solved, useAsk } from "../../app/solver.js";
import { isPuzzle, lender, OPENING, state } from "../../app/state.js";
import { Reply } from "../../ui/controls.jsx";
import { Causes } from "./causes.jsx";
import { Comparison } from "./comparison.jsx";
import { Fields, typed } from "./fields.jsx";
import { KeyLab } from "./lab.jsx";
import "./debug.css";

/** @typedef {import("./types.js").Report} Report */

const TYPING_MS = 250;

/** A verdict is easily taken for one on the user's own puzzle, since the box has scrolled out of sight. */
function Basis() {
  const example = OPENING.examples.find(({ text }) => text === state.input.value);
  const pattern = example ? `the pattern “${example.name}”` : lender.value && `a pattern from the ${lender.value}`;
  const basis = [pattern && `on ${pattern}`, !isPuzzle.value && "under rules that are not the puzzle's"].filter(
    Boolean,
  );
  return basis.length ? (
    <p class="notice warn" data-testid="basis">
      This is judged {basis.join(", ")}.{pattern && " For your own answers, paste your input first."}
    </p>
  ) : null;
}

function Diagnosis() {
  const now = typed.value;
  const [settled, settle] = useState(now);
  useEffect(() => {
    const timer = setTimeout(() => settle(now), TYPING_MS);
    return () => clearTimeout(timer);
  }, [now]);

  // While the user types, nothing is shown: a verdict must never stand beside another number.
  const question = settled === now && Object.values(now).some((text) => text.trim()) ? now : null;
  const asked = /** @type {import("../../app/solver.js").Asked<Report>} */ (useAsk("debugging.diagnose", question));
  const report = question ? (asked.value ?? /** @type {Report | undefined} */ (asked.progress)) : undefined;

  return (
    <section class="stack" aria-labelledby="debug-why">
      <h3 id="debug-why">Why is my answer wrong?</h3>
      <p class="muted">
        Give any of these. Rockfall makes the known mistakes on your input, and lists those that print the same.
      </p>
      <Fields report={report} />
      {Object.values(now).some(Boolean) && <Basis />}
      {question && (!report || !solved.value) && <Reply of={asked}>{() => null}</Reply>}
      {report?.output && <Comparison output={report.output} />}
      {report?.correct === false && <Causes report={report} done={!asked.pending} />}
    </section>
  );
}

export const DebugPanel = () => (
  <div class="debug">
    <Diagnosis />
    <KeyLab />
  </div>
);
