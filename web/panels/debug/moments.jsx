// Two moments that a solver takes for the same, and the first rocks after them that land apart.
import { brief, grouped } from "../../app/format.js";
import { palette } from "../../app/theme.js";
import { RockLink } from "../../ui/rocks.jsx";
import { cellFor, Picture, surround } from "./pictures.jsx";
import { DepartureReplay, ShowInChamber } from "./replay.jsx";

/** @typedef {import("./pictures.jsx").Cell} Cell */

/** @param {{top: import("../../runtime/bridge.js").ConfusedTop, cell: number, linked: boolean}} props */
function Top({ top: { stretch, jet, keyRows, outline, unlike }, cell, linked }) {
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
  const title = `After rock ${brief(stretch.after)}`;
  const label = `The top of the tower after rock ${brief(stretch.after)}`;
  return (
    <Picture
      title={linked ? <RockLink rock={stretch.after}>{title}</RockLink> : title}
      {...{ label, stretch, cell, draw }}
    >
      <div class="debug-caption">Next jet {grouped(jet + 1)}</div>
    </Picture>
  );
}

/**
 * `linked` is false for moments of another pattern than the page's, which the chamber cannot go to.
 * @param {{confusion: import("../../runtime/bridge.js").Confusion, linked?: boolean}} props
 */
export function ConfusedMoments({ confusion: { tops, departure, summary }, linked = true }) {
  const [{ keyRows, outline, unlike }] = tops;
  const cell = cellFor(tops.map(({ stretch }) => stretch));
  return (
    <div class="stack" data-testid="confusion">
      <div class="debug-stages">
        <div class="stack">
          <p class="eyebrow">Taken for the same</p>
          <div class="debug-pair">
            {tops.map((top) => (
              <Top key={top.stretch.after} top={top} cell={cell} linked={linked} />
            ))}
          </div>
          <p class="small muted">
            {Boolean(keyRows || outline) && "Blue marks all that is remembered of the tower. "}
            {unlike.length > 0 && "Dashes mark the highest difference."}
          </p>
        </div>
        {departure && (
          <div class="stack">
            <p class="eyebrow">Then a rock lands differently</p>
            <DepartureReplay departure={departure} />
          </div>
        )}
      </div>
      <p>
        {summary} {departure && linked && <ShowInChamber rock={departure.true.rock} />}
      </p>
    </div>
  );
}
