// The likeliest known mistake that prints the same. The others, and a pattern that tells them apart, are folded away.
import { grouped, plural } from "../../app/format.js";
import { CopyButton, TableHead } from "../../ui/controls.jsx";
import { Icon } from "../../ui/icons.jsx";
import { KeyLabLink } from "./lab.jsx";
import { DepartureReplay, ShowInChamber } from "./replay.jsx";

/** @import { Diagnosis, KnownMistake, TellingPattern } from "../../runtime/bridge.js" */

const SURENESS = {
  sure: { tone: "bad", words: "Exact match" },
  likely: { tone: "warn", words: "Likely" },
  lead: { tone: "", words: "Only a lead" },
};

const EXAMPLE = { true: " It passes the example.", false: " It fails the example too.", null: "" };

/** @param {{cause: KnownMistake, open?: boolean, pictured?: boolean}} props */
function Cause({ cause, open = false, pictured = true }) {
  const { id, title, variants, explanation, confirm, fix, key, part, sureness } = cause;
  const departure = pictured && cause.departure;
  return (
    <details class="card debug-cause" open={open} data-cause={id}>
      <summary>
        <span class="debug-cause-title">
          {title} {part && <span class="muted">(gives part {part} alone)</span>}
        </span>
        <span class={`badge ${SURENESS[sureness].tone}`}>{SURENESS[sureness].words}</span>
        <Icon name="down" />
      </summary>
      <div class="debug-split">
        <div class="stack">
          <p>
            {explanation}
            {EXAMPLE[`${cause.passes_example}`]} {key && <KeyLabLink name={key}>See it in the key lab</KeyLabLink>}
          </p>
          <div>
            <p class="eyebrow">To confirm</p>
            <p>{confirm}</p>
          </div>
          <div>
            <p class="eyebrow">One way to write it</p>
            <pre class="debug-fix">{fix}</pre>
          </div>
          {departure && (
            <div>
              <p class="eyebrow">Where it first goes wrong</p>
              <p>
                {departure.summary} <ShowInChamber rock={departure.true.rock} />
              </p>
            </div>
          )}
          {variants.length > 1 && (
            <p class="small muted">
              It fits in {variants.length} forms. {variants.join(". ")}.
            </p>
          )}
        </div>
        {departure && <DepartureReplay departure={departure} />}
      </div>
    </details>
  );
}

/** @param {{probe: TellingPattern, causes: KnownMistake[]}} props */
const Probe = ({ probe: { jets, part, right, answers }, causes }) => (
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
        {answers.map((printed, at) => (
          <tr key={causes[at]?.title}>
            <td class="number">{printed.join(" or ")}</td>
            <td>{causes[at]?.title}</td>
          </tr>
        ))}
      </tbody>
    </table>
    <p class="small muted">A solver with no mistake prints {String(right)}.</p>
  </div>
);

/** @param {{report: Diagnosis, done: boolean, hidden: boolean}} props */
export function Causes({ report: { causes, finding, probe, undecided }, done, hidden }) {
  const shown = causes.filter(({ spoils }) => !(hidden && spoils));
  // If the likeliest is held back, a less likely one must not take its place.
  const first = shown.find((cause) => cause === causes[0]);
  const others = shown.filter((cause) => cause !== first);
  return (
    <div class="stack" data-testid="causes" aria-busy={!done}>
      {first && finding && <Cause key={first.title} cause={first} open pictured={!(first.key && finding.confusion)} />}
      {done && others.length > 0 && (
        <details class="debug-others">
          <summary>
            {plural(others.length, "less likely mistake")} {others.length === 1 ? "fits" : "fit"} too
          </summary>
          <div class="stack">
            {others.map((cause) => (
              <Cause key={`${cause.part} ${cause.title}`} cause={cause} />
            ))}
            {probe && shown.length === causes.length && <Probe probe={probe} causes={causes} />}
          </div>
        </details>
      )}
      {done && undecided > 0 && (
        <p class="small muted">
          {grouped(undecided)} of the mistakes could not be run far enough on this input to tell.
        </p>
      )}
    </div>
  );
}
