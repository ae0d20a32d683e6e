// Solvers of our own, each with one bug, for a visitor who has none at hand.
import { Icon } from "../../../ui/icons.jsx";
import { leaveSample, sample, showSample } from "./project.js";
import { start } from "./run.js";
import bruteForce from "./samples/brute_force.py" with { type: "text" };
import newline from "./samples/newline.py" with { type: "text" };
import remainder from "./samples/remainder.py" with { type: "text" };
import wall from "./samples/wall.py" with { type: "text" };
import weakKey from "./samples/weak_key.py" with { type: "text" };

const SAMPLES = Object.entries({
  "wall.py": wall,
  "newline.py": newline,
  "weak_key.py": weakKey,
  "remainder.py": remainder,
  "brute_force.py": bruteForce,
}).map(([name, code]) => ({ name, code, title: code.split('"""')[1]?.replace(/\.$/, "") }));

/** Enough to see that it will not end. */
const ENDLESS_SECONDS = 5;

/** @param {string} name */
function runSample(name) {
  showSample(SAMPLES.find((each) => each.name === name)?.code ?? "", name);
  start(name === "brute_force.py" ? ENDLESS_SECONDS : undefined);
}

export const Samples = () => (
  <ul class="code-samples" aria-label="Sample solvers">
    {SAMPLES.map(({ name, title }) => (
      <li key={name}>
        <button type="button" onClick={() => runSample(name)}>
          <Icon name="play" />
          <span>{title}</span>
        </button>
      </li>
    ))}
  </ul>
);

/** Takes the place of the files' tabs, since a sample must not be taken for the user's own code. */
export const SampleBar = () => (
  <div class="code-sample-bar">
    <label>
      <span class="eyebrow">Sample</span>
      <select value={sample.value?.open} onChange={({ currentTarget }) => runSample(currentTarget.value)}>
        {SAMPLES.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
    <button type="button" class="link" onClick={leaveSample}>
      My code
    </button>
  </div>
);
