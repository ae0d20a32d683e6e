// The key lab: what each way of spotting the cycle makes of this input.
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { brief, grouped, plural } from "../../app/format.js";
import { useAsk } from "../../app/solver.js";
import { openPanel } from "../../app/state.js";
import { palette, reveal } from "../../app/theme.js";
import { Reply, RockLink, TableHead } from "../../ui/controls.jsx";
import { Secret } from "../../ui/spoilers.jsx";
import { cellFor, Picture, surround } from "./pictures.jsx";
import { DepartureReplay, ShowInChamber } from "./replay.jsx";

/**
 * @typedef {import("./types.js").Trial} Trial
 * @typedef {import("./types.js").Cell} Cell
 * @typedef {{trials: Trial[], chosen: Trial, choose: (name: string) => void}} Choice
 */

const VERDICTS = {
  right: { tone: "good", words: "Right" },
  lucky: { tone: "warn", words: "Right by luck" },
  wrong: { tone: "bad", words: "Wrong" },
  unknown: { tone: "", words: "Unproved" },
  never: { tone: "", words: "No repeat" },
};

/** Whether a link has sent the user here, so that the lab must come into view. */
const sought = signal(false);

/** @param {{children: string}} props */
export const KeyLabLink = ({ children }) => (
  <button
    type="button"
    class="link"
    onClick={() => {
      sought.value = true;
      openPanel("debug");
    }}
  >
    {children}
  </button>
);

/** @param {string} words */
const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {{trial: Trial}} props */
const Verdict = ({ trial: { verdict } }) => (
  <span class={`badge ${VERDICTS[verdict].tone}`}>{VERDICTS[verdict].words}</span>
);

/** @param {Choice} props */
const Keys = ({ trials, chosen, choose }) => (
  <table class="debug-keys" aria-label="Popular cycle keys">
    <TableHead names={["Key", "Same after rocks", "Its part 2", "Verdict"]} />
    <tbody>
      {trials.map((trial) => (
        <tr key={trial.name} data-key={trial.name} aria-current={trial === chosen}>
          <th scope="row">
            <button type="button" class="link" onClick={() => choose(trial.name)}>
              {capital(trial.words)}
            </button>
          </th>
          <td>{trial.rocks?.map(grouped).join(" and ")}</td>
          <td class="number">{trial.answer !== null && <Secret>{String(trial.answer)}</Secret>}</td>
          <td>
            <Verdict trial={trial} />
          </td>
        </tr>
      ))}
    </tbody>
  </table>
);

/**
 * A slider over the keys of 1, 2, 3, … rows, whose track shows which are right.
 * @param {Choice & {label: string}} props
 */
function Rows({ label, trials, chosen, choose }) {
  const at = trials.indexOf(chosen);
  const enough = trials.findLastIndex(({ verdict }) => verdict !== "right") + 2;
  const proved = trials.some(({ verdict }) => verdict !== "unknown" && verdict !== "never");
  return (
    <label class="field debug-rows" data-active={at >= 0}>
      <span>
        {label}
        {proved &&
          (enough > trials.length ? `: ${trials.length} is not enough` : `: right from ${plural(enough, "row")} on`)}
      </span>
      <span class="debug-strip">
        {trials.map(({ name, verdict }) => (
          <i key={name} data-tone={VERDICTS[verdict].tone} />
        ))}
      </span>
      <input
        type="range"
        min={1}
        max={trials.length}
        value={Math.max(at, 0) + 1}
        onInput={({ currentTarget }) => choose(trials[currentTarget.valueAsNumber - 1]?.name ?? chosen.name)}
        onClick={({ currentTarget }) => choose(trials[currentTarget.valueAsNumber - 1]?.name ?? chosen.name)}
      />
    </label>
  );
}

/** @param {{state: import("./types.js").State, cell: number}} props */
function State({ state: { stretch, jet, keyRows, outline, unlike }, cell }) {
  /** @param {import("./pictures.jsx").Pen} pen */
  function draw(pen) {
    const { accent, ink } = palette.value;
    const top = stretch.rows - 1;
    /** @type {(left: number, right: number, row: number) => Cell[]} */
    const level = (left, right, row) => [
      [left, row],
      [right, row],
    ];
    pen.band(top - keyRows, top, accent);
    if (keyRows) for (const row of [top, top - keyRows]) pen.line(level(0, stretch.width, row), accent);
    pen.line(outline?.flatMap((row, x) => level(x, x + 1, row)) ?? [], accent);
    const first = unlike.filter(([, y]) => y === unlike[0]?.[1]);
    surround(pen, first, ink);
  }
  const label = `The top of the tower after rock ${brief(stretch.after)}`;
  return (
    <Picture
      title={<RockLink rock={stretch.after}>After {brief(stretch.after)}</RockLink>}
      {...{ label, stretch, cell, draw }}
    >
      <div class="debug-caption">Next jet {grouped(jet + 1)}</div>
    </Picture>
  );
}

/** @param {{trial: Trial, searched: number}} props */
function LookAlikes({ trial, searched }) {
  const asked = /** @type {import("../../app/solver.js").Asked<import("./types.js").LookAlikes | null>} */ (
    useAsk("debugging.look_alikes", { name: trial.name })
  );
  const found = asked.value === undefined ? asked.previous : asked.value;
  const departure = found?.departure;
  return (
    <div class="card stack" data-testid="look-alikes" aria-busy={asked.pending}>
      <div class="row">
        <h4>{capital(trial.words)}</h4>
        <Verdict trial={trial} />
      </div>
      {!trial.rocks && (
        <p>
          This key does not repeat in the first {plural(searched, "rock")}, and a solver that waits for it may never
          finish.
        </p>
      )}
      {trial.rocks && found && (
        <>
          <p>
            {departure?.summary ??
              `After rocks ${found.states.map(({ stretch }) => brief(stretch.after)).join(" and ")} the key is the same, and the rocks that follow land alike.`}{" "}
            {departure && <ShowInChamber rock={departure.true.rock} />}
          </p>
          <div class="debug-stages">
            <div class="stack">
              <p class="eyebrow">The same to this key</p>
              <div class="debug-pair">
                {found.states.map((state) => (
                  <State key={state.stretch.after} state={state} cell={cellFor(found.states.map((s) => s.stretch))} />
                ))}
              </div>
              <p class="small muted">
                {found.states[0].keyRows || found.states[0].outline
                  ? "Blue marks what the key sees of the tower."
                  : "This key sees nothing of the tower."}
                {found.states[0].unlike.length > 0 && " Dashes mark the highest difference."}
              </p>
            </div>
            {departure && (
              <div class="stack">
                <p class="eyebrow">Their futures part</p>
                <DepartureReplay departure={departure} />
              </div>
            )}
          </div>
        </>
      )}
    </div>
  );
}

export function KeyLab() {
  const lab = /** @type {import("../../app/solver.js").Asked<import("./types.js").Lab>} */ (
    useAsk("debugging.keys", {})
  );
  const [name, choose] = useState("");
  const [heading, detail] = [
    useRef(/** @type {HTMLHeadingElement | null} */ (null)),
    useRef(/** @type {HTMLDivElement | null} */ (null)),
  ];
  useEffect(() => {
    if (!sought.peek()) return;
    // Again once the table is in: until then the page may be too short to scroll so far.
    sought.value = lab.pending;
    heading.current?.focus({ preventScroll: true });
    reveal(heading.current, "start");
  }, [lab.pending]);

  /** On a phone, what a row of the table opens lies a screen below it. @param {string} key */
  function open(key) {
    choose(key);
    if ((detail.current?.getBoundingClientRect().top ?? 0) > 0.85 * innerHeight) reveal(detail.current, "nearest");
  }

  return (
    <section class="stack" aria-labelledby="debug-lab">
      <h3 ref={heading} id="debug-lab" tabIndex={-1}>
        Key lab
      </h3>
      <p class="muted">
        Most solvers remember a key for each rock and trust its first repeat. Here is what that gives on this input.
      </p>
      <Reply of={lab}>
        {({ trials, popular, searched }) => {
          const shown = trials.filter((trial) => popular.includes(trial.name));
          const chosen =
            trials.find((trial) => trial.name === name) ??
            shown.find(({ verdict, name }) => verdict === "wrong" && /jet|top/.test(name)) ??
            shown.find(({ verdict }) => verdict === "wrong") ??
            shown[0];
          if (!chosen) return null;
          const family = (/** @type {string} */ prefix) => trials.filter((trial) => trial.name.startsWith(prefix));
          const choice = { chosen, choose };
          return (
            <>
              <Keys trials={shown.includes(chosen) ? shown : [...shown, chosen]} chosen={chosen} choose={open} />
              <div class="debug-answers">
                <Rows label="Top rows with the jet" trials={family("top-")} {...choice} />
                <Rows label="Top rows without it" trials={family("rows-")} {...choice} />
              </div>
              <div ref={detail}>
                <LookAlikes trial={chosen} searched={searched} />
              </div>
            </>
          );
        }}
      </Reply>
    </section>
  );
}
