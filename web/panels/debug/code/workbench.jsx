// The code debugger: the editor on one side, and what a run found on the other.
import { useEffect, useRef } from "preact/hooks";
import { grouped } from "../../../app/format.js";
import { reveal } from "../../../app/theme.js";
import { LIMITS, prepare, preparing } from "../../../sandbox/index.js";
import { Progress, Trouble } from "../../../ui/feedback.jsx";
import { Icon } from "../../../ui/icons.jsx";
import { Basis, InputFirst } from "../basis.jsx";
import { Editor } from "./editor.jsx";
import { Files, Launch } from "./files.jsx";
import { LiveOutput, Outcome } from "./outcome.jsx";
import { isBlank, leaveSample, lost, project, sample, undoLoss } from "./project.js";
import { finding, isBusy, isCurrent, run, start, stop } from "./run.js";
import { SampleBar, Samples } from "./samples.jsx";
import { Stepper } from "./stepper.jsx";
import "./code.css";

const Welcome = () => (
  <>
    <h3>Find the line where your solver goes wrong</h3>
    <p>
      {isBlank(project.value) ? "Paste it just as it is, and press Run." : "Press Run."} Rockfall hands it your input,
      however it asks for it, and compares each rock that it drops with the true one.
    </p>
    <InputFirst />
    <p class="eyebrow code-gap">Or try one of ours, each with a bug</p>
    <Samples />
    <p class="small muted code-gap">
      Your code stays in this browser, and runs with no network. It may use the standard library and NumPy. Limits:{" "}
      {grouped(LIMITS.code)} characters of code, {LIMITS.seconds} seconds a run, 1 GB of memory, and{" "}
      {grouped(LIMITS.output)} characters of output kept.
    </p>
  </>
);

function Report() {
  if (!run.value) return <Welcome />;
  const { phase, began, doing, output, result } = run.value;
  const seconds = Math.floor((performance.now() - began) / 1000);
  return (
    <>
      {phase === "preparing" && <Progress {...preparing.value} />}
      {phase === "running" && <Progress label={`${doing}… ${seconds > 1 ? `${seconds} s` : ""}`} />}
      {phase === "failed" && <Trouble message={doing} />}
      {phase === "stopped" && <p class="notice">Stopped.{result && " This is what was found until then."}</p>}
      {result && !isCurrent.value && <p class="notice">This is about the code as it was. Run it again.</p>}
      {result && !result.need && !sample.value && <Basis />}
      {result ? <Outcome result={result} /> : <LiveOutput text={output} />}
    </>
  );
}

/** Run and Stop are one button, so the second half of a double click must not count. */
const RunButton = () => (
  <button
    type="button"
    class="primary code-run"
    disabled={isBlank(project.value)}
    title={isBusy.value ? undefined : "Ctrl+Enter"}
    onClick={({ detail }) => detail < 2 && (isBusy.value ? stop() : start())}
  >
    <Icon name={isBusy.value ? "close" : "play"} />
    {isBusy.value ? "Stop" : "Run"}
  </button>
);

export function Workbench() {
  const blank = isBlank(project.value);
  useEffect(() => void (blank || prepare()), [blank]);
  useEffect(() => leaveSample, []);

  const bench = useRef(/** @type {HTMLDivElement | null} */ (null));
  const report = useRef(/** @type {HTMLElement | null} */ (null));
  const result = run.value?.result;
  // The room that a finding was given stays through a rerun, so that nothing moves.
  const roomy = useRef(false);
  roomy.current = Boolean(finding.value || (run.value && roomy.current));
  const phase = run.value?.phase;
  const seen = useRef(phase);
  // Not before the run is over: Stop must stay under the pointer.
  useEffect(() => {
    const [whole, part] = [bench.current?.getBoundingClientRect(), report.current?.getBoundingClientRect()];
    const ended = phase !== seen.current && phase && !isBusy.peek();
    seen.current = phase;
    if (!ended || !whole || !part) return;
    const isBelowEditor = part.top > whole.top;
    if (isBelowEditor || part.top < 0) reveal(report.current, "start");
    else if (finding.peek()) reveal(bench.current?.firstElementChild ?? null, "nearest");
  }, [phase]);

  return (
    <div ref={bench} class="code-bench" data-roomy={roomy.current}>
      <div class="code-side">
        {lost.value && (
          <p class="notice row" role="status">
            {lost.value.what}
            <button type="button" class="link" onClick={undoLoss}>
              Undo
            </button>
          </p>
        )}
        <div class="code-sheet">
          <div class="code-bar">
            {sample.value ? <SampleBar /> : <Files />}
            <RunButton />
          </div>
          <Editor />
          <Launch />
          {isCurrent.value && <Stepper />}
        </div>
      </div>
      <section ref={report} class="code-report stack" aria-label="What the run found" data-phase={phase}>
        <Report />
        <span class="visually-hidden" role="status">
          {result?.headline} {result?.finding?.headline}
        </span>
      </section>
    </div>
  );
}
