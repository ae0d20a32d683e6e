// Solvers of our own, each with one bug, for a visitor who has none at hand.
import { batch } from "@preact/signals";
import { borrow, giveBack, ownInput } from "../../../app/inputs.js";
import { OPENING } from "../../../app/state.js";
import { Icon } from "../../../ui/icons.jsx";
import { projectOf, sample } from "./project.js";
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

/** The puzzle's example is too short to show most bugs. */
const FULL_SIZE = OPENING.examples.reduce((one, other) => (other.text.length > one.text.length ? other : one));

/** @param {string} chosen */
function runSample(chosen) {
  const { name, code } = SAMPLES.find((each) => each.name === chosen) ?? {};
  if (!code) return;
  batch(() => {
    if (!ownInput.peek()) borrow("example", { input: FULL_SIZE.text });
    sample.value = projectOf(code, name);
  });
  start(name === "brute_force.py" ? ENDLESS_SECONDS : undefined);
}

function leaveSample() {
  batch(() => {
    sample.value = null;
    giveBack("example");
  });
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
