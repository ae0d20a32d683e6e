// The mistakes that print the same, and a pattern that tells them apart.

import { grouped, plural } from "../../app/format.js";
import { CopyButton, Icon, Progress, TableHead } from "../../ui/controls.jsx";
import { DepartureReplay, ShowInChamber } from "./replay.jsx";

/** @typedef {import("./types.js").Report} Report */

/** @param {{cause: import("./types.js").Cause, first: boolean}} props */
function Cause({ cause: { id, title, explanation, confirm, passes_example: passes, departure }, first }) {
  return (
    <details class="card debug-cause" open={first} data-cause={id}>
      <summary>
        <span class="debug-cause-title">{title}</span>
        {passes !== null && (
          <span class={passes ? "badge warn" : "badge"}>{passes ? "Passes the example" : "Fails the example too"}</span>
        )}
        <Icon name="down" />
      </summary>
      <div class="debug-split">
        <div class="stack">
          <p>{explanation}</p>
          <div>
            <p class="eyebrow">To confirm</p>
            <p>{confirm}</p>
          </div>
          {departure && (
            <div>
              <p class="eyebrow">Where it first goes wrong</p>
              <p>{departure.summary}</p>
              <ShowInChamber rock={departure.true.rock} />
            </div>
          )}
        </div>
        {departure && <DepartureReplay departure={departure} />}
      </div>
    </details>
  );
}

/** @param {{probe: import("./types.js").Probe}} props */
const Probe = ({ probe: { jets, part, right, outcomes } }) => (
  <div class="card stack" data-testid="probe">
    <h4>Tell them apart</h4>
    <p>Save this pattern just as you saved your input, line break and all, and run your solver on it.</p>
    <div class="debug-pattern">
      <code>{jets}</code>
      <CopyButton text={jets} label="Copy the pattern" />
    </div>
    <table aria-label="What each mistake prints for that pattern">
      <TableHead names={[`If part ${part} is`, "It points to"]} />
      <tbody>
        {outcomes.map(({ id, variant, title, answers }) => (
          <tr key={id + variant}>
            <td class="number">{answers.join(" or ")}</td>
            <td>{title}</td>
          </tr>
        ))}
      </tbody>
    </table>
    <p class="small muted">A solver with no mistake prints {String(right)}.</p>
  </div>
);

/** @param {{report: Report}} props */
const NoCause = ({ report: { advice, partial } }) => (
  <>
    <p class="notice">{advice}</p>
    {partial.length > 0 && (
      <div>
        <p class="eyebrow">These give one of your numbers</p>
        <ul class="debug-partial">
          {partial.map(({ id, variant, title, part }) => (
            <li key={`${part} ${id} ${variant}`}>
              {title} <span class="muted">(part {String(part)})</span>
            </li>
          ))}
        </ul>
      </div>
    )}
  </>
);

/** @param {{report: Report, done: boolean}} props */
export function Causes({ report, done }) {
  const { causes, parts, output, probe, tried, undecided, share } = report;
  const same = output ? "output" : parts[1] && parts[2] ? "numbers" : "number";
  const count = causes.length;
  const headline = count
    ? `${plural(count, "known mistake")} ${count === 1 ? "gives" : "give"} the same ${same}`
    : `None of the ${tried} known mistakes gives the same ${same}`;
  return (
    <div class="stack" data-testid="causes" aria-busy={!done}>
      {(done || count > 0) && <h4 class="debug-headline">{headline}</h4>}
      <span role="status" class="visually-hidden">
        {done && headline}
      </span>
      {count > 0 && same === "number" && parts[1] && (
        <p class="small muted">
          Part 1 answers lie close together, so a match can be chance. Add part 2 or your heights to be surer.
        </p>
      )}
      {causes.map((cause, at) => (
        <Cause key={cause.id + cause.variant} cause={cause} first={at === 0} />
      ))}
      {!done && <Progress label={`Trying ${tried} known mistakes on your input…`} share={share} />}
      {probe && <Probe probe={probe} />}
      {done && count > 1 && !probe && <p class="small muted">No short pattern was found that tells these apart.</p>}
      {done && !count && <NoCause report={report} />}
      {done && undecided > 0n && (
        <p class="small muted">
          {grouped(undecided)} of the mistakes could not be run far enough on this input to tell.
        </p>
      )}
    </div>
  );
}
