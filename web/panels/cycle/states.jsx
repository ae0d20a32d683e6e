// The proof as a picture: the tower at two moments, cut into the parts that match.

import { brief, grouped, plural } from "../../app/format.js";
import { clamp } from "../../app/numbers.js";
import { useAsk } from "../../app/solver.js";
import { palette } from "../../app/theme.js";
import { TowerCanvas } from "../../chamber/canvas.jsx";
import { Reply, RockLink } from "../../ui/controls.jsx";
import { Secret } from "../../ui/spoilers.jsx";
import { KeyLabLink } from "../debug/lab.jsx";
import { aligned } from "./align.js";

/**
 * @typedef {import("../../runtime/bridge.js").Matched} Matched
 * @typedef {import("../../runtime/bridge.js").Part} Part
 * @typedef {import("../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../runtime/bridge.js").CycleData} Cycle
 */

// In pixels.
const TALLEST = 400;
const SHORTEST_PART = 70;
const WIDEST = 16;
const SMALLEST_SQUARE = 6; // under this, rows are squeezed and columns stay wide

/** @type {Record<Part["kind"], [name: string, says: (rows: string) => string]>} */
const PARTS = {
  top: ["The top", (rows) => `The same ${rows}, cell for cell, and the same rock to come.`],
  shaft: ["The shaft", (rows) => `One more copy of ${rows}. A rock falls through each on the same path, shaded here.`],
  middle: ["Between shafts", (rows) => `The same ${rows}, where some rocks land.`],
  bottom: ["The shaft's bottom", (rows) => `The same ${rows}, where the deepest rocks land.`],
  finished: ["Out of reach", () => "No rock looks this low again, so these rows need not match."],
};

/** @param {{known: Solved, cycle: Cycle, room: number}} props */
export function States({ known, cycle, room }) {
  const matched = useAsk("cycles.states", {});
  return (
    <section class="stack" data-testid="states">
      <h3>It must go on repeating</h3>
      <Reply of={matched}>
        {({ moments, parts }) => {
          const period = moments[1].rock - moments[0].rock;
          const share = Math.max(TALLEST / known.fronts ** 1.2, SHORTEST_PART);
          const across = Math.floor((room * 0.27) / known.chamber.width);
          const square = Math.floor(share / (parts[0]?.rows ?? 1));
          const cell = clamp(Math.min(across, square < SMALLEST_SQUARE ? WIDEST : square), 1, WIDEST);
          return (
            <>
              <p class="muted">
                Two moments, {plural(period, "rock")} apart
                {period !== cycle.period && ` (${plural(period / cycle.period, "cycle")})`}, with the same shape and jet
                to come. The rocks between them looked only at the marked rows, and{" "}
                {known.fronts > 1
                  ? "those differ only by a longer shaft, which changes nothing for a rock that falls through it"
                  : "those are the same at both"}
                . So the next {plural(period, "rock")} must do it all again, for ever.
              </p>
              <div class="states">
                {moments.map((pause) => (
                  <Heading key={String(pause.rock)} pause={pause} known={known} />
                ))}
                {parts.map((part) => (
                  <Match key={String(part.before.low)} part={part} cell={cell} tallest={share}>
                    {part.kind === "top" && (
                      <NextRock top={part.before} shape={moments[0].shape} known={known} cell={cell} />
                    )}
                  </Match>
                ))}
              </div>
              <p class="small muted">
                Most solvers compare less than this, and can be fooled.{" "}
                <KeyLabLink>See which fail, in the key lab</KeyLabLink>
              </p>
            </>
          );
        }}
      </Reply>
    </section>
  );
}

/** @param {{pause: import("../../runtime/bridge.js").Pause, known: Solved}} props */
function Heading({ pause: { rock, height, jet }, known }) {
  return (
    <p class="states-heading">
      <RockLink rock={rock}>After rock {brief(rock)}</RockLink>
      <span>
        height <Secret rock={rock}>{brief(height)}</Secret>
      </span>
      <span>
        next jet {grouped(jet + 1)}
        {known.unit < known.pattern.length && ` of the ${grouped(known.unit)} that repeat`}
      </span>
    </p>
  );
}

/** @param {{top: import("../../runtime/bridge.js").Stretch, shape: number, known: Solved, cell: number}} props */
function NextRock({ top, shape, known: { chamber }, cell }) {
  const rows = chamber.gap + (chamber.forms[shape]?.height ?? 0) + 1;
  const air = { low: top.low + BigInt(top.rows), rows, falling: { shape, x: chamber.left, y: chamber.gap } };
  return <TowerCanvas label="The next rock, where it appears" stretch={top} cell={cell} {...air} />;
}

/**
 * A part at both moments, each under `children`.
 * @param {{part: Part, cell: number, tallest: number, children: import("preact").ComponentChildren}} props
 */
function Match({ part: { kind, rows, before, after, trail }, cell, tallest, children }) {
  const [name, says] = PARTS[kind];
  const height = Math.min(before.rows * cell, Math.round(tallest / after.length));
  const rowHeight = height / before.rows;
  /** @param {CanvasRenderingContext2D} context */
  function overlay(context) {
    context.beginPath();
    trail.forEach((cells, row) => {
      for (let x = 0; x < before.width; x++) {
        if ((cells >>> x) & 1) context.rect(x * cell, height - (row + 1) * rowHeight, cell, rowHeight);
      }
    });
    context.fillStyle = `${palette.value.warn}66`;
    context.fill();
  }
  const size = { cell, rowHeight, overlay };
  return (
    <div class={`states-part ${kind}`}>
      <div>
        {children}
        <TowerCanvas label={`${name}, earlier`} stretch={aligned(before)} {...size} />
        {kind === "shaft" && <div class="states-room" style={{ width: `${before.width * cell}px` }} />}
      </div>
      <div>
        {children}
        {after.map((stretch) => (
          <TowerCanvas key={String(stretch.low)} label={`${name}, later`} stretch={aligned(stretch)} {...size} />
        ))}
      </div>
      <p>
        <strong>{name}</strong> {says(plural(rows, "row"))}
        {before.rows < rows && ` The highest ${grouped(before.rows)} are drawn.`}
      </p>
    </div>
  );
}
