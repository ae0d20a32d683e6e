// What the answers rest on.
import { useState } from "preact/hooks";
import { ask } from "../app/asking.js";
import { isAbort, messageOf } from "../app/errors.js";
import { download } from "../app/files.js";
import { brief, plural } from "../app/format.js";
import { outcome } from "../app/outcome.js";
import { searchLonger, solve, stop } from "../app/search.js";
import { status } from "../runtime/python.js";
import { FieldError, Progress } from "./feedback.jsx";
import { Icon } from "./icons.jsx";
import { RockLink } from "./rocks.jsx";

/** The cycle in a sentence, or how the search for it stands. */
export function Verdict() {
  const now = outcome.value;
  if (now.phase === "stopped") {
    return (
      <>
        <p role="status">Stopped{now.search && ` after ${plural(now.search.rocks, "rock")}`}, with no proof yet.</p>
        <button type="button" onClick={solve}>
          Start again
        </button>
      </>
    );
  }
  if (now.phase === "working" && status.value.phase === "ready") {
    const dropped = now.search ? ` ${plural(now.search.rocks, "rock")} dropped.` : "";
    return (
      <div class="searching">
        <Progress label={`Looking for a proof.${dropped}`} share={now.search?.share ?? 0} />
        <button type="button" onClick={stop}>
          Stop
        </button>
      </div>
    );
  }
  if (now.phase === "working") return <p class="muted">Your input is kept, and solved as soon as Python is ready.</p>;
  if (now.phase !== "solved") return <p class="muted">No answers yet.</p>;

  const { cycle, last, longer } = now.solved;
  if (!cycle) {
    return (
      <>
        <p data-testid="cycle" role="status">
          <strong>No proof found.</strong> Heights are exact up to <RockLink rock={last}>rock {brief(last)}</RockLink>,
          and none is guessed beyond it.
          {longer === null && " The command line can search longer than a page."}
        </p>
        {longer !== null && (
          <button type="button" onClick={searchLonger}>
            Search longer
          </button>
        )}
      </>
    );
  }
  return (
    <>
      <p data-testid="cycle">
        <CycleSentence cycle={cycle} />
      </p>
      <Certificate />
    </>
  );
}

/** The figures in the cycle's sentence: "rock 16", "35 rocks", "53 rows". */
const FIGURE = /(rock [\d,]+|\d[\d,]* \w+)/;

/** Python's sentence, with its first rock as a link and its other figures in bold. @param {{cycle: import("../runtime/bridge.js").CycleData}} props */
export const CycleSentence = ({ cycle: { start, sentence } }) => (
  <>
    {sentence.split(FIGURE).map((part, index) => {
      if (index % 2 === 0) return part;
      return index > 1 ? <strong key={part}>{part}</strong> : <RockLink rock={start + 1n}>{part}</RockLink>;
    })}
  </>
);

export function Certificate() {
  const [error, setError] = useState("");
  async function save() {
    setError("");
    try {
      const text = await ask("solving.certificate", {});
      download("rockfall-certificate.json", text, "application/json");
    } catch (problem) {
      if (!isAbort(problem)) setError(messageOf(problem));
    }
  }
  return (
    <div class="proved">
      <span class="badge good">
        <Icon name="check" /> Proved
      </span>
      <button
        type="button"
        class="quiet"
        title="Anyone can check it with “rockfall verify”. It contains your input."
        onClick={save}
      >
        <Icon name="download" />
        <span class="visually-hidden">Download the certificate</span>
        <span class="wide-only" aria-hidden="true">
          Certificate <small>the proof, as a file</small>
        </span>
      </button>
      <FieldError message={error} />
    </div>
  );
}
