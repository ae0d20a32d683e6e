// Any range of rocks, a row each.
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useAsk } from "../../app/asking.js";
import { brief, grouped, shortened, sizeOf } from "../../app/format.js";
import { clamp, least } from "../../app/numbers.js";
import { solved } from "../../app/outcome.js";
import { goToMoment, state } from "../../app/state.js";
import { Refusal } from "../../runtime/python.js";
import { IconButton, TableHead } from "../../ui/controls.jsx";
import { CountField } from "../../ui/count.jsx";
import { Reply } from "../../ui/feedback.jsx";
import { ShapeIcon } from "../../ui/rocks.jsx";
import { Secret } from "../../ui/spoilers.jsx";
import { choicePerInput } from "../choices.js";
import { Export } from "./export.jsx";
import { Lookalikes } from "./lookalikes.jsx";
import { Outline } from "./outline.jsx";
import "./table.css";

/**
 * @typedef {import("../../runtime/bridge.js").TableRow} Entry
 * @typedef {import("../../runtime/bridge.js").Solved} Solved
 */

const PAGE = 12n;

/** From this rock on, the numbers are too long for a narrow table to hold a rock on one line. */
const LONG = 5000n;

const wanted = signal(1n);
const choice = choicePerInput(/** @type {bigint | null} */ (null));

export const TablePanel = () => (
  <Reply of={{ value: solved.value ?? undefined, pending: false }}>{(known) => <Table known={known} />}</Reply>
);

/** @param {{known: Solved}} props */
function Table({ known }) {
  const first = least(wanted.value, known.last);
  const last = least(first + PAGE - 1n, known.last);
  const page = useAsk("tables.page", { first, last });
  const chosen = choice.value;
  // Only a list that was just asked for scrolls into view, and not one that comes back with the panel.
  const asked = useRef(false);

  /** @param {bigint} rock */
  function toggle(rock) {
    choice.value = rock === chosen ? null : rock;
    asked.current = true;
    if (rock !== chosen) goToMoment({ rock, move: null });
  }

  /** @param {bigint} number */
  function turnTo(number) {
    wanted.value = clamp(number, 1n, known.last);
  }

  /** @param {bigint} number */
  function typed(number) {
    if (number > known.last) throw new Refusal(`No cycle was proved, so the table ends at rock ${brief(known.last)}.`);
    turnTo(number);
  }

  return (
    <div class="rocks">
      <section class="stack">
        <h3 class="visually-hidden">The table of rocks</h3>
        <p class="small muted">
          Each rock leaves an <dfn>outline</dfn>: how far each column then stands above the lowest one. Choose a rock to
          find the others that leave the same outline.
        </p>
        <div class="row rocks-controls">
          <CountField label="Start at rock" value={first} onCount={typed} />
          <button type="button" onClick={() => turnTo(state.moment.peek().rock)}>
            The chamber's rock
          </button>
          <span>
            <IconButton
              icon="left"
              label="Earlier rocks"
              disabled={first === 1n}
              onClick={() => turnTo(first - PAGE)}
            />
            <IconButton
              icon="right"
              label="Later rocks"
              disabled={last === known.last}
              onClick={() => turnTo(last + 1n)}
            />
          </span>
        </div>
        <Reply of={{ ...page, value: page.value ?? (page.error ? undefined : page.previous) }}>
          {(entries) => (
            <div class="scroll">
              <table
                class={(entries.at(-1)?.rock ?? 0n) < LONG ? "rocks-table" : "rocks-table long"}
                aria-label="Rocks"
                aria-busy={page.pending}
              >
                <TableHead names={["Rock", "Shape", "Jet index", "x", "y", "Height", "Outline"]} />
                <tbody>
                  {entries.map((entry) => (
                    <Row
                      key={String(entry.rock)}
                      entry={entry}
                      known={known}
                      isChosen={entry.rock === chosen}
                      onChoose={toggle}
                    />
                  ))}
                </tbody>
              </table>
            </div>
          )}
        </Reply>
        <p class="small muted">
          The index of a rock's first jet, and the column x and row y of its bottom left corner, count from 0.
        </p>
      </section>
      {chosen !== null && <Lookalikes key={String(chosen)} rock={chosen} known={known} reveals={asked.current} />}
      <Export />
    </div>
  );
}

/** @param {{of: bigint}} props */
const Count = ({ of }) => (
  <>
    {shortened(of)}
    {sizeOf(of) && <small>{sizeOf(of)}</small>}
  </>
);

/** @param {{entry: Entry, known: Solved, isChosen: boolean, onChoose: (rock: bigint) => void}} props */
function Row({ entry: { rock, shape, jet, x, y, height, outline }, known, isChosen, onChoose }) {
  const parsed = known.chamber.parsedShapes[shape];

  // The button is for the keyboard; its click reaches the row.
  return (
    <tr class={isChosen ? "chosen" : ""} onClick={() => onChoose(rock)}>
      <th scope="row">
        <button type="button" class="link" aria-expanded={isChosen} aria-label={`Rock ${brief(rock)}`}>
          <Count of={rock} />
        </button>
      </th>
      <td>{parsed && <ShapeIcon parsed={parsed} index={shape} />}</td>
      <td>{grouped(jet)}</td>
      <td>{x}</td>
      {[y, height].map((value, index) => (
        <td key={index}>
          <Secret rock={rock}>
            <Count of={value} />
          </Secret>
        </td>
      ))}
      <td>
        <Outline rock={rock} outline={outline} />
      </td>
    </tr>
  );
}
