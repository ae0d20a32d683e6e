// What the steps are made of.
import { useEffect, useRef } from "preact/hooks";
import { grouped } from "../../app/format.js";
import { Icon } from "../../ui/icons.jsx";
import { ShapeIcon } from "../../ui/rocks.jsx";
import { onLessonsPattern, takeLessonsPattern } from "./pattern.js";
import "./parts.css";

/**
 * @typedef {import("preact").ComponentChildren} Children
 * @typedef {import("../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../runtime/bridge.js").SeenNote} SeenNote
 */

const MOST_DIGITS = 12;

/**
 * Keeps the keyboard in the task, when a change takes away the button that was pressed.
 * @param {unknown} stage
 */
export function useFocusKept(stage) {
  const first = useRef(true);
  useEffect(() => {
    const lost = !first.current && document.activeElement === document.body;
    first.current = false;
    const start = document.querySelector(".lesson-task :is(input[type=text], h4, button)");
    if (lost && start instanceof HTMLElement) start.focus({ preventScroll: true });
  }, [stage]);
}

/** What came of the visitor's last act. It is always on the page, so that a screen reader hears it change.
 * @param {{tone?: "" | "good" | "bad" | "warn", quiet?: boolean, children: Children}} props */
export const Outcome = ({ tone = "", quiet, children }) => (
  <p class={`lesson-outcome ${tone}`} role="status" aria-live={quiet ? "off" : "polite"} data-testid="outcome">
    {tone === "good" && <Icon name="check" />}
    {tone === "bad" && <Icon name="close" />}
    <span>{children}</span>
  </p>
);

/** Something to do. @param {{title: Children, children: Children}} props */
export const Task = ({ title, children }) => (
  <div class="lesson-task card stack">
    <h4 tabIndex={-1}>{title}</h4>
    {children}
  </div>
);

/** Why a step cannot be shown in full on this pattern. @param {{children: Children}} props */
export const Unsuited = ({ children }) => (
  <div class="notice row" data-testid="unsuited">
    <p>{children}</p>
    {!onLessonsPattern.value && (
      <button type="button" onClick={takeLessonsPattern}>
        Use the lesson's pattern
      </button>
    )}
  </div>
);

/**
 * @param {{label: string, says: Children, spoken: string, value: number, min?: number, max: number, step?: number,
 *   onValue: (value: number) => void}} props
 */
export const Slider = ({ label, says, spoken, min = 0, onValue, ...range }) => (
  <label class="lesson-slider">
    <span>{label}</span>
    <b aria-hidden="true">{says}</b>
    <input
      type="range"
      aria-label={label}
      aria-valuetext={spoken}
      min={min}
      {...range}
      onInput={({ currentTarget }) => onValue(currentTarget.valueAsNumber)}
    />
  </label>
);

/** @param {{known: Solved, shape: number}} props */
export function Shape({ known, shape }) {
  const parsed = known.chamber.parsedShapes[shape];
  return parsed ? <ShapeIcon parsed={parsed} index={shape} /> : null;
}

/** @param {{jets: string}} props */
export const Jets = ({ jets }) => (
  <span class="lesson-jets" role="img" aria-label={[...jets].map((jet) => (jet === "<" ? "left" : "right")).join(", ")}>
    {[...jets].map((jet, at) => (
      <Icon key={at} name={jet === "<" ? "left" : "right"} />
    ))}
  </span>
);

/** A key's view of the top: the outline and its numbers, or the top rows, on their side if they are many.
 * @param {{top: number[], rows: number, width: number}} props */
export function KeyTop({ top, rows, width }) {
  if (rows) {
    const upright = width > rows;
    /** @type {(x: number, depth: number) => string} */
    const square = (x, depth) => `M${upright ? [x, depth] : [rows - 1 - depth, x]}h1v1h-1z`;
    const squares = top.flatMap((cells, at) =>
      Array.from({ length: width }, (_, x) => ((cells >>> x) & 1 ? square(x, top.length - 1 - at) : "")),
    );
    const box = `0 0 ${Math.max(rows, width)} ${Math.min(rows, width)}`;
    return (
      <svg class="lesson-rows" viewBox={box} role="img" aria-label={`rows ${top.join(", ")}`}>
        <path d={squares.join("")} />
      </svg>
    );
  }
  const tallest = Math.max(...top, 4);
  const steps = top.map((height, x) => `V${tallest - height}H${x + 1}`).join("");
  return (
    <span class="lesson-outline" title={top.join(" ")}>
      <svg viewBox={`0 0 ${width} ${tallest}`} preserveAspectRatio="none" aria-hidden="true">
        <path d={`M0 ${tallest}${steps}V${tallest}z`} />
      </svg>
      <span class={top.length > MOST_DIGITS ? "visually-hidden" : "number"}>{top.join(" ")}</span>
    </span>
  );
}

/** @param {{known: Solved, note: SeenNote}} props */
export const KeyCard = ({ known, note: { shape, jet, top } }) => (
  <dl class="lesson-key" data-testid="key">
    <div>
      <dt>Shape</dt>
      <dd>
        <Shape known={known} shape={shape} />
      </dd>
    </div>
    <div>
      <dt>Jet</dt>
      <dd class="number">{grouped(jet + 1)}</dd>
    </div>
    <div>
      <dt>Outline</dt>
      <dd>
        <KeyTop top={top} rows={0} width={known.chamber.width} />
      </dd>
    </div>
  </dl>
);

const KEYWORDS = /\b(while|if|in|break|True)\b/;

/** @param {{lines: {code: string, marked?: boolean, faint?: boolean}[], label: string}} props */
export const Code = ({ lines, label }) => (
  <figure class="lesson-code" aria-label={label}>
    {lines.map(({ code, marked, faint }) => (
      <code key={code} class={faint ? "muted" : undefined} aria-current={marked ? "step" : undefined}>
        {code.split(KEYWORDS).map((part, at) => (at % 2 ? <b key={at}>{part}</b> : part))}
      </code>
    ))}
  </figure>
);
