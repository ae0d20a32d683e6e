// Steps through the lines that ran around the fault, forwards and back, with their variables.
import { IconButton } from "../../../ui/controls.jsx";
import { project } from "./project.js";
import { finding, goToStep, step } from "./run.js";

export function Stepper() {
  const { steps = [], step: fault = 0 } = finding.value ?? {};
  const at = step.value;
  const now = steps[at];
  if (!now) return null;
  const named = new Set(project.value.files[now.file]?.split("\n", now.line).at(-1)?.match(/\w+/g));
  /** What the line changed comes first, then what it reads. @param {(typeof now.variables)[0]} variable */
  const weight = ({ name, changed }) => 2 * Number(changed) + Number(named.has(name.split(".").at(-1) ?? ""));
  const variables = now.variables.toSorted((one, other) => weight(other) - weight(one));
  const place = `Line ${now.line}${now.function.startsWith("<") ? "" : ` in ${now.function}()`}`;
  return (
    <section class="code-stepper" aria-label="Step through the code">
      <div class="code-transport">
        <IconButton icon="left" label="Previous line" aria-disabled={at === 0} onClick={() => goToStep(at - 1)} />
        <IconButton
          icon="right"
          label="Next line"
          aria-disabled={at === steps.length - 1}
          onClick={() => goToStep(at + 1)}
        />
        <div class="code-track" style={{ "--fault": fault / Math.max(steps.length - 1, 1) }}>
          <input
            type="range"
            aria-label="Lines that ran"
            aria-valuetext={`Step ${at + 1} of ${steps.length}. ${place}`}
            min={0}
            max={steps.length - 1}
            value={at}
            onInput={({ currentTarget }) => goToStep(currentTarget.valueAsNumber)}
          />
        </div>
        <button type="button" class="quiet" onClick={() => goToStep(fault)}>
          To the fault
        </button>
      </div>
      <p class="code-place small" data-testid="step">
        <span role="status">
          <strong>{place}</strong> <span class="muted">has just run</span>
        </span>
        <span class="muted">
          Step {at + 1} of {steps.length}
        </span>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ul class="code-variables" aria-label="Variables" tabIndex={0}>
        {variables.map(({ name, value, changed }) => (
          <li key={name} data-changed={changed}>
            <b>{name}</b> = {value}
            {changed && <span class="visually-hidden"> (changed)</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}
