// The answers to parts 1 and 2.

import { brief } from "../app/format.js";
import { hasBorrowedRules, replacePuzzle, resetRules } from "../app/inputs.js";
import { outcome, solved, watched } from "../app/outcome.js";
import { isPuzzle, OPENING, openPanel, PUZZLE_RULES, state } from "../app/state.js";
import { CopyButton } from "../ui/controls.jsx";
import { RockLink } from "../ui/rocks.jsx";
import { isSecret, Secret } from "../ui/spoilers.jsx";
import { Verdict } from "../ui/verdict.jsx";
import "./answers.css";

/**
 * Part 1 may be known, from the rocks dropped so far, while the search goes on.
 * @param {number} part
 */
function known(part) {
  const answer = watched.value?.parts[part];
  return solved.value || answer?.height !== null ? answer : undefined;
}

/** Whether the verdict has nothing to say that would be missed while a panel is open. */
function isCalm() {
  const now = outcome.value;
  if (now.phase === "working") return !watched.value;
  return now.phase === "solved" ? now.solved.cycle !== null : now.phase !== "stopped";
}

export function Answers() {
  return (
    <section class="answers" aria-label="Answers">
      <OtherRules />
      <div class="parts">
        {OPENING.solved.parts.map(({ rocks }, index) => (
          <div key={String(rocks)} class="part">
            <p>
              <span class="eyebrow">Part {index + 1}</span>
              <span class="after small muted">
                after <RockLink rock={rocks}>{brief(rocks, 9).replace("^12", "¹²")} rocks</RockLink>
              </span>
            </p>
            <Height answer={known(index)} name={`part ${index + 1}`} id={`part${index + 1}`} />
          </div>
        ))}
      </div>
      <div class={isCalm() ? "verdict calm" : "verdict"}>
        <Verdict />
      </div>
    </section>
  );
}

/**
 * A height in bare digits. Its element is empty unless it holds the exact answer for this input.
 * @param {{answer?: import("../runtime/bridge.js").Answer, name: string, id: string}} props
 */
export function Height({ answer, name, id }) {
  const hidden = answer?.height != null && isSecret(answer.rocks);
  const digits = hidden ? "" : String(answer?.height ?? "");
  return (
    <div class={digits.length > 16 ? "height long" : "height"}>
      <output data-testid={id} aria-label={`Height for ${name}`}>
        {digits}
      </output>
      {hidden && <Secret />}
      {answer?.height === null && <span class="unknown">not proved</span>}
      {!answer && <span class="unknown">–</span>}
      <CopyButton text={digits} label={`Copy ${name}`} />
    </div>
  );
}

function OtherRules() {
  if (isPuzzle.value) return null;
  const { width, left, gap, shapes } = state.rules.value;
  const changes = [
    width !== PUZZLE_RULES.width && `${width} wide`,
    left !== PUZZLE_RULES.left && `${left} from the left`,
    gap !== PUZZLE_RULES.gap && `a gap of ${gap}`,
    String(shapes) !== String(PUZZLE_RULES.shapes) && "other shapes",
  ];
  return (
    <p class={`notice warn other-rules row${hasBorrowedRules.value ? " borrowed" : ""}`} data-testid="other-rules">
      <span>
        <strong>These are not the puzzle's rules:</strong>{" "}
        <button type="button" class="link" onClick={() => openPanel("rules")}>
          {changes.filter(Boolean).join(", ")}
        </button>
      </span>
      <span class="way-back">
        {hasBorrowedRules.value && (
          <button type="button" class="link" onClick={() => replacePuzzle({ rules: state.rules.value })}>
            Use them on my input
          </button>
        )}
        <button type="button" class="link" onClick={resetRules}>
          Back to the puzzle
        </button>
      </span>
    </p>
  );
}
