// The verdict on what a solver printed: where it goes wrong, how sure that is, why, and what to do next.
import { useEffect, useState } from "preact/hooks";
import { useAsk } from "../../app/asking.js";
import { brief } from "../../app/format.js";
import { solved } from "../../app/outcome.js";
import { Progress, Reply } from "../../ui/feedback.jsx";
import { hiding } from "../../ui/spoilers.jsx";
import { Causes } from "./causes.jsx";
import { Comparison } from "./comparison.jsx";
import { ConfusedMoments } from "./moments.jsx";
import { Stages } from "./stages.jsx";

/**
 * @typedef {import("../../runtime/bridge.js").Diagnosis} Diagnosis
 * @typedef {import("../../runtime/bridge.js").Calls["debugging.diagnose"]["args"]} Question
 * @typedef {import("preact").ComponentChildren} Offer A control that takes the next step.
 */

const TYPING_MS = 250;

/** @param {{report: Diagnosis}} props */
const Figures = ({ report: { working, workingRead } }) => (
  <>
    <dl class="debug-figures" data-testid="working">
      {working.map(({ term, given, right, summary }) => (
        <div key={term} data-term={term}>
          <dt>
            {term} <span class="number">{brief(given)}</span>
          </dt>
          <dd>
            <span class={`badge ${right ? "good" : right === false ? "bad" : ""}`}>
              {right ? "Right" : right === false ? "Wrong" : "Not judged"}
            </span>{" "}
            {summary}
          </dd>
        </div>
      ))}
    </dl>
    {workingRead && <p class="small muted">These were read from your output. A figure that you type replaces one.</p>}
  </>
);

/** @param {{report: Diagnosis, hidden: boolean, show: () => void, children: Offer}} props */
function Finding({ report, hidden, show, children }) {
  const { finding, parts, working, causes, step, correct } = report;
  if (!finding) return null;
  const { stage, sureness, cleared, headline, summary, spoiler, confusion } = finding;
  const judged = Object.values(parts).map((part) => part.summary);
  const holdsBack = hidden && Boolean(spoiler || causes[0]?.spoils);
  if (!headline && !judged.length && !working.length && !step) return null;
  return (
    <div class="card stack debug-finding" data-testid="finding" data-sureness={sureness}>
      <Stages stage={stage} cleared={cleared} hedged={sureness === "lead"} />
      <div role="status">
        <h3>{headline || judged.join(" ") || (correct ? "All of that is right." : "Nothing is wrong so far.")}</h3>
        {headline && <p>{[...judged, (!hidden && spoiler) || summary].join(" ")}</p>}
      </div>
      {holdsBack && (
        <p class="notice row">
          {spoiler ? "The size of the error" : "A known mistake fits, but its name"} would tell you the right answer.
          <button type="button" onClick={show}>
            Show it anyway
          </button>
        </p>
      )}
      {working.length > 0 && <Figures report={report} />}
      {step && (
        <p class="debug-next" data-testid="next-step">
          <b>Next:</b> {step} {children}
        </p>
      )}
      {confusion && <ConfusedMoments confusion={confusion} />}
    </div>
  );
}

/**
 * A report, finished or not. What would tell the right answer under No spoilers waits until it is asked for.
 * @param {{report: Diagnosis, done: boolean, children?: Offer}} props
 */
export function Report({ report, done, children }) {
  const [asked, setAsked] = useState(false);
  const hidden = hiding.value && !asked;
  return (
    <div class="stack" data-testid="verdict" aria-busy={!done}>
      <Finding report={report} hidden={hidden} show={() => setAsked(true)}>
        {children}
      </Finding>
      {report.output && <Comparison output={report.output} />}
      {report.correct === false && <Causes report={report} done={done} hidden={hidden} />}
      {!done && report.correct === false && (
        <Progress label="Trying known mistakes on your input…" share={report.share} />
      )}
    </div>
  );
}

/**
 * Asks once the typing has settled. `onReport` is given each report, and nothing while there is none.
 * @param {{question: Question, onReport?: (report: Diagnosis | undefined) => void, children?: Offer}} props
 */
export function Verdict({ question, onReport, children }) {
  const typed = JSON.stringify(question);
  const [settled, settle] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => settle(typed), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  // While the user types, nothing is shown: a verdict must never stand beside another number.
  const asking = settled === typed && Object.values(question).some((text) => text.trim());
  const asked = useAsk("debugging.diagnose", asking ? question : null);
  const report = asking && solved.value ? (asked.value ?? asked.progress) : undefined;
  useEffect(() => {
    onReport?.(report);
    return () => onReport?.(undefined);
  }, [report]);

  if (report)
    return (
      <Report report={report} done={!asked.pending}>
        {children}
      </Report>
    );
  return asking ? <Reply of={asked}>{() => null}</Reply> : null;
}
