// The Debug panel: why an answer is wrong.
import { useState } from "preact/hooks";
import { isPuzzle, lender, OPENING, state } from "../../app/state.js";
import { Fields, typed } from "./fields.jsx";
import { KeyLab } from "./lab.jsx";
import { Verdict } from "./verdict.jsx";
import "./debug.css";

/** @typedef {import("../../runtime/bridge.js").Diagnosis} Report */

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
  const [report, setReport] = useState(/** @type {Report | undefined} */ (undefined));
  return (
    <section class="stack" aria-labelledby="debug-why">
      <h3 id="debug-why">Why is my answer wrong?</h3>
      <Fields report={report} />
      {Object.values(now).some(Boolean) && <Basis />}
      <Verdict question={now} onReport={setReport} />
    </section>
  );
}

export const DebugPanel = () => (
  <div class="debug">
    <Diagnosis />
    <KeyLab />
  </div>
);
