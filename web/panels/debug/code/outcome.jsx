// What a run found. Every word of it comes from the sandbox, and is shown only as text.
/** @import { CodeFinding, DebugResult } from "../../../runtime/bridge.js" */
import { useLayoutEffect, useRef } from "preact/hooks";
import { plural } from "../../../app/format.js";
import { isPuzzle } from "../../../app/state.js";
import { CopyButton } from "../../../ui/controls.jsx";
import { Icon } from "../../../ui/icons.jsx";
import { Hints } from "../../lesson/hints.jsx";
import { Stages } from "../stages.jsx";
import { Verdict } from "../verdict.jsx";
import { splitCode } from "./marking.js";
import { Need } from "./needs.jsx";
import { Falls, Moments } from "./pictures.jsx";
import { project, sample } from "./project.js";
import { isBusy, isCurrent, marks, pointAt, pointed, run, start } from "./run.js";

const OUTCOMES = {
  right: { tone: "good", words: "Right" },
  wrong: { tone: "bad", words: "Wrong" },
  crash: { tone: "bad", words: "Crashed" },
  endless: { tone: "warn", words: "Out of time" },
  silent: { tone: "warn", words: "No answer" },
  needs: { tone: "warn", words: "One more thing" },
  refused: { tone: "bad", words: "Not run" },
};

const LONGER_SECONDS = 180;

const STAGES = /** @type {const} */ (["reading", "simulation", "cycle", "sum"]);

/** @param {{children: string}} props */
const Words = ({ children }) => <>{splitCode(children).map((part, at) => (at % 2 ? <code>{part}</code> : part))}</>;

/** @param {{of: string[], class?: string}} props */
const Paragraphs = ({ of, ...rest }) => (
  <>
    {of.map((text) => (
      <p key={text} {...rest}>
        <Words>{text}</Words>
      </p>
    ))}
  </>
);

/** @param {{answers: DebugResult["answers"]}} props */
const Answers = ({ answers }) => (
  <ul class="code-answers" aria-label="What your solver printed">
    {answers.map(({ part, printed, correct }) => (
      <li key={part} data-correct={correct}>
        {correct !== null && <Icon name={correct ? "check" : "close"} />}
        Part {part}: <span class="number">{printed}</span>
        <span class="visually-hidden">{correct === null ? "cannot be judged" : correct ? "is right" : "is wrong"}</span>
      </li>
    ))}
  </ul>
);

function Marks() {
  const several = Object.keys(project.value.files).length > 1;
  if (!marks.value.length) return null;
  return (
    <ol class="code-marks" aria-label="Lines to look at, likeliest first">
      {marks.value.map((mark) => (
        <li key={`${mark.file} ${mark.line}`}>
          <button
            type="button"
            disabled={!isCurrent.value}
            aria-current={mark === pointed.value?.place}
            onClick={() => pointAt(mark)}
          >
            <span>
              <b>
                Line {mark.line}
                {several && ` of ${mark.file}`}
              </b>{" "}
              <Words>{mark.why}</Words>
            </span>
            <code>{mark.code.trim()}</code>
          </button>
        </li>
      ))}
    </ol>
  );
}

/** A pattern other than the user's, on which the bug shows. @param {{jets: string}} props */
const OtherPattern = ({ jets }) => (
  <div class="debug-pattern">
    <span class="small muted">{plural(jets.length, "jet")}</span>
    <code>{jets.length > 40 ? `${jets.slice(0, 24)}…` : jets}</code>
    <CopyButton text={jets} label="Copy this pattern" />
  </div>
);

/** @param {{finding: CodeFinding}} props */
const Finding = ({ finding }) => (
  <section class="card stack code-finding" data-testid="finding" data-stage={finding.stage}>
    {finding.stage && <Stages stage={finding.stage} cleared={STAGES.slice(0, STAGES.indexOf(finding.stage))} />}
    <h4>
      <Words>{finding.headline}</Words>
    </h4>
    <div class="code-evidence">
      <div class="stack">
        <Paragraphs of={finding.details} />
        {finding.jets && <OtherPattern jets={finding.jets} />}
      </div>
      {finding.falls && <Falls jets={finding.jets} falls={finding.falls} />}
    </div>
    {finding.moments && <Moments jets={finding.jets} moments={finding.moments} />}
    <Marks />
  </section>
);

/** Where the code gives nothing away, its answers still may. @param {{answers: DebugResult["answers"]}} props */
const KnownMistakes = ({ answers }) => (
  <Verdict
    question={Object.fromEntries(answers.map(({ part, printed }) => [part === 1 ? "part1" : "part2", printed]))}
  />
);

const Longer = () =>
  sample.value || run.value?.timeout === LONGER_SECONDS ? null : (
    <p class="muted">
      Python is about three times as slow in a browser. If it does end on your computer,{" "}
      <button type="button" class="link" onClick={() => start(LONGER_SECONDS)}>
        give it {LONGER_SECONDS / 60} minutes
      </button>
      .
    </p>
  );

/** Keeps to the end of a growing text. @param {{label: string, text: string}} props */
function Printout({ label, text }) {
  const box = useRef(/** @type {HTMLPreElement | null} */ (null));
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [text]);
  return (
    // biome-ignore lint/a11y: it scrolls, so the keyboard must reach it
    <pre ref={box} class="code-printout" role="region" aria-label={label} tabIndex={0}>
      {text}
    </pre>
  );
}

/** While it runs, only the last lines: laying out all of a flood would hold up Stop. @param {{text: string}} props */
export const LiveOutput = ({ text }) => (text ? <Printout label="Output" text={text.slice(-1500)} /> : null);

/** @param {{result: DebugResult}} props */
export function Outcome({ result }) {
  const { outcome, finding, crash, need, substitutions, output } = result;
  return (
    <>
      <div class="stack code-summary" data-testid="outcome" data-outcome={outcome}>
        <h3>
          <span class={`badge ${OUTCOMES[outcome].tone}`}>{OUTCOMES[outcome].words}</span>{" "}
          <Words>{result.headline}</Words>
        </h3>
        {result.answers.length > 0 && <Answers answers={result.answers} />}
        {!finding && <Paragraphs of={result.details} />}
      </div>
      {need && <Need need={need} />}
      {finding ? <Finding key={finding.headline} finding={finding} /> : <Marks />}
      {crash && <Printout label="Traceback" text={crash.traceback} />}
      {finding && <Paragraphs of={result.details} />}
      {outcome === "wrong" && !finding && !isBusy.value && isPuzzle.value && <KnownMistakes answers={result.answers} />}
      {outcome === "endless" && !isBusy.value && <Longer />}
      {outcome === "endless" && !finding?.stage && <Hints />}
      {!need && substitutions.length > 0 && (
        <div class="code-substitutions small muted" data-testid="substitutions">
          <p class="eyebrow">How it was run</p>
          <Paragraphs of={substitutions} />
        </div>
      )}
      {!need && output && (
        <details class="code-output" open={outcome === "silent"}>
          <summary>What it printed</summary>
          <Printout label="Output" text={output} />
        </details>
      )}
    </>
  );
}
