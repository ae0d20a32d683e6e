// Any range of rocks, a row each.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { brief, grouped } from "../../app/format.js";
import { clamp, least } from "../../app/numbers.js";
import { solved, useAsk } from "../../app/solver.js";
import { goToMoment, state } from "../../app/state.js";
import { Refusal } from "../../runtime/python.js";
import { CountField, IconButton, Reply, ShapeIcon, TableHead } from "../../ui/controls.jsx";
import { Secret } from "../../ui/spoilers.jsx";
import { Export } from "./export.jsx";
import { Lookalikes } from "./lookalikes.jsx";
import { Outline } from "./outline.jsx";
import "./table.css";

/**
 * @typedef {import("../../runtime/bridge.js").TableRow} Entry
 * @typedef {import("../../runtime/bridge.js").Solved} Solved
 */

const PAGE = 12n;

const wanted = signal(1n);

export const TablePanel = () => (
  <Reply of={{ value: solved.value ?? undefined, pending: false }}>{(known) => <Table known={known} />}</Reply>
);

/** @param {{known: Solved}} props */
function Table({ known }) {
  const first = least(wanted.value, known.last);
  const last = least(first + PAGE - 1n, known.last);
  const page = useAsk("tables.page", { first, last });
  // Forgotten with the input: the list scrolls into view as it appears, which must not happen during typing.
  const [chosen, choose] = useState(/** @type {bigint | null} */ (null));

  /** @param {bigint} rock */
  function toggle(rock) {
    choose(rock === chosen ? null : rock);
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
              <table class="rocks-table" aria-label="Rocks" aria-busy={page.pending}>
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
          The index of a rock's first jet, and its bottom left corner x and y, count from 0. The outline is each
          column's height less the lowest column's. Choose a row to find the rocks that look like it.
        </p>
      </section>
      {chosen !== null && <Lookalikes key={String(chosen)} rock={chosen} known={known} />}
      <Export />
    </div>
  );
}

/** @param {{entry: Entry, known: Solved, isChosen: boolean, onChoose: (rock: bigint) => void}} props */
function Row({ entry: { rock, shape, jet, x, y, height, outline }, known, isChosen, onChoose }) {
  const form = known.chamber.forms[shape];

  // The button is for the keyboard; its click reaches the row.
  return (
    <tr class={isChosen ? "chosen" : ""} onClick={() => onChoose(rock)}>
      <th scope="row">
        <button type="button" class="link" aria-expanded={isChosen} aria-label={`Rock ${brief(rock)}`}>
          {brief(rock)}
        </button>
      </th>
      <td>{form && <ShapeIcon form={form} index={shape} />}</td>
      <td>{grouped(jet)}</td>
      <td>{x}</td>
      {[y, height].map((value, index) => (
        <td key={index}>
          <Secret rock={rock}>{brief(value)}</Secret>
        </td>
      ))}
      <td>
        <Outline rock={rock} outline={outline} />
      </td>
    </tr>
  );
}
