// The chamber's width, where rocks appear, and their shapes.
import { signal } from "@preact/signals";
import { useCall } from "../../app/asking.js";
import { outcome, solved } from "../../app/outcome.js";
import { isPuzzle } from "../../app/state.js";
import { colourOf } from "../../app/theme.js";
import { IconButton } from "../../ui/controls.jsx";
import { Reply, Trouble } from "../../ui/feedback.jsx";
import { Icon } from "../../ui/icons.jsx";
import { CycleSentence } from "../../ui/verdict.jsx";
import { draft, flaw, reset, revise, sketch } from "./draft.js";
import { Grid } from "./grid.jsx";
import { Appearance, Thumbnail } from "./pictures.jsx";
import "./rules.css";

/** @typedef {import("../../runtime/bridge.js").Limits} Limits */

const wanted = signal(0);

/** @param {number} shape */
function choose(shape) {
  wanted.value = shape;
}

export function RulesPanel() {
  const limits = useCall("variations.limits", {});
  return <Reply of={limits}>{(value) => <Editor limits={value} />}</Reply>;
}

/** @param {{limits: Limits}} props */
function Editor({ limits }) {
  const { shapes } = draft.value;
  const chosen = Math.min(wanted.value, shapes.length - 1);
  const [picture, colour] = [shapes[chosen] ?? "", colourOf(chosen)];

  /** @type {(index: number, shapes: string[]) => void} */
  function rearrange(index, shapes) {
    choose(index);
    revise({ shapes });
  }
  const others = shapes.toSpliced(chosen, 1);
  const moveTo = (/** @type {number} */ index) => rearrange(index, others.toSpliced(index, 0, picture));

  return (
    <div class="rules stack">
      <div class="row rules-head">
        <h3>The chamber</h3>
        <span class={isPuzzle.value ? "badge good" : "badge warn"} role="status" data-testid="rules-status">
          {isPuzzle.value ? "The puzzle's rules" : "Not the puzzle's rules"}
        </span>
        <button type="button" disabled={isPuzzle.value && !flaw.value} onClick={reset}>
          <Icon name="reset" /> Reset
        </button>
      </div>
      <div class="rules-numbers">
        <Setting name="width" label="Width" hint="columns between the walls" min={1} max={limits.width} />
        <Setting
          name="left"
          label="Left offset"
          hint="empty columns left of a new rock"
          min={0}
          max={limits.width - 1}
        />
        <Setting name="gap" label="Gap" hint="empty rows under a new rock" min={0} max={limits.gap} />
      </div>
      <Flaw beside="numbers" />

      <h3>The shapes, in the order they fall</h3>
      <div class="row rules-shapes">
        {shapes.map((each, index) => (
          <button
            key={index}
            type="button"
            aria-label={`Shape ${index + 1}`}
            aria-pressed={index === chosen}
            onClick={() => choose(index)}
          >
            <Thumbnail picture={each} colour={colourOf(index)} />
            {index + 1}
          </button>
        ))}
        <button
          type="button"
          aria-label="Add a shape"
          disabled={shapes.length >= limits.shapes}
          onClick={() => rearrange(shapes.length, [...shapes, "#"])}
        >
          <Icon name="plus" /> Add
        </button>
      </div>

      <div class="card rules-editor">
        <div class="row rules-head">
          <h4>Shape {chosen + 1}</h4>
          <IconButton
            icon="left"
            label="Make it fall earlier"
            disabled={chosen === 0}
            onClick={() => moveTo(chosen - 1)}
          />
          <IconButton
            icon="right"
            label="Make it fall later"
            disabled={chosen === others.length}
            onClick={() => moveTo(chosen + 1)}
          />
          <button type="button" class="quiet" disabled={!others.length} onClick={() => rearrange(chosen, others)}>
            Remove
          </button>
        </div>
        <figure>
          <Grid
            label={`Cells of shape ${chosen + 1}`}
            {...{ picture, colour }}
            side={limits.side}
            onStroke={(drawn) => sketch({ shapes: shapes.with(chosen, drawn) })}
            onDone={() => revise({ shapes: draft.value.shapes })}
          />
          <figcaption>Click, drag, or use the arrows and Space.</figcaption>
        </figure>
        <Flaw beside="shapes" />
        <figure>
          <Appearance draft={draft.value} {...{ limits, picture, colour }} />
          <figcaption>Where it appears.</figcaption>
        </figure>
      </div>
      <Result />
    </div>
  );
}

/**
 * Why the draft is impossible, just under the controls that made it so, where it neither covers nor moves them.
 * @param {{beside: import("./draft.js").Flaw["beside"]}} props
 */
const Flaw = ({ beside }) =>
  flaw.value?.beside === beside ? (
    <Trouble message={`${flaw.value.message} The chamber keeps the last rules that worked.`} />
  ) : null;

/** What an edit has done. */
function Result() {
  const cycle = solved.value?.cycle;
  const searching = outcome.value.phase === "working" ? "Looking for a proof…" : "";
  return (
    <p class="rules-result" data-testid="rules-result">
      {cycle ? <CycleSentence cycle={cycle} /> : solved.value ? "No proof found." : searching}
    </p>
  );
}

/** @param {{name: "width" | "left" | "gap", label: string, hint: string, min: number, max: number}} props */
const Setting = ({ name, label, hint, min, max }) => (
  <div class="field">
    <label for={`rule-${name}`}>{label}</label>
    <input
      id={`rule-${name}`}
      type="number"
      {...{ min, max }}
      value={draft.value[name]}
      aria-describedby={`rule-${name}-hint`}
      onInput={({ currentTarget }) => revise({ [name]: currentTarget.value })}
    />
    <span id={`rule-${name}-hint`}>{hint}</span>
  </div>
);
