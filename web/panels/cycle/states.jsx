// The proof as a picture: the tower at two moments, cut into the bands that match.

import { useAsk } from "../../app/asking.js";
import { brief, grouped, plural } from "../../app/format.js";
import { clamp } from "../../app/numbers.js";
import { palette } from "../../app/theme.js";
import { TowerCanvas } from "../../chamber/canvas.jsx";
import { eachCell } from "../../chamber/stretch.js";
import { Reply } from "../../ui/feedback.jsx";
import { RockLink } from "../../ui/rocks.jsx";
import { Secret } from "../../ui/spoilers.jsx";
import { Certificate } from "../../ui/verdict.jsx";
import { KeyLabLink } from "../debug/lab.jsx";
import { aligned } from "./align.js";

/**
 * @typedef {import("../../runtime/bridge.js").Matched} Matched
 * @typedef {import("../../runtime/bridge.js").BandData} Band
 * @typedef {import("../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../runtime/bridge.js").CycleData} Cycle
 */

// In pixels.
const TALLEST = 400;
const SHORTEST_BAND = 70;
const WIDEST = 16;
const SMALLEST_SQUARE = 6; // under this, rows are squeezed and columns stay wide

/** @param {number} rows */
const these = (rows) => (rows === 1 ? "This row is" : `These ${grouped(rows)} rows are`);

/** @type {Record<Band["kind"], [name: string, says: (rows: number) => string]>} */
const BANDS = {
  top: ["The top", (rows) => `${these(rows)} the same at both moments, cell for cell, and so is the rock to come.`],
  shaft: [
    "The shaft",
    (rows) =>
      `${these(rows)} there twice at the later moment. A rock falls through each copy on the same path, shaded here.`,
  ],
  middle: ["Between shafts", (rows) => `${these(rows)} the same at both moments. Some rocks land here.`],
  bottom: ["The shaft's bottom", (rows) => `${these(rows)} the same at both moments. The deepest rocks land here.`],
  finished: ["Out of reach", () => "No rock gets this low again, so these rows need not match."],
};

/** @param {{known: Solved, cycle: Cycle, room: number}} props */
export function States({ known, cycle, room }) {
  const matched = useAsk("cycles.states", {});
  return (
    <section class="stack" data-testid="states">
      <h3>It must go on repeating</h3>
      <Reply of={matched}>
        {({ moments, bands }) => {
          const period = moments[1].rock - moments[0].rock;
          const share = Math.max(TALLEST / known.fronts ** 1.2, SHORTEST_BAND);
          const across = Math.floor((room * 0.27) / known.chamber.width);
          const square = Math.floor(share / (bands[0]?.rows ?? 1));
          const cell = clamp(Math.min(across, square < SMALLEST_SQUARE ? WIDEST : square), 1, WIDEST);
          return (
            <>
              <p class="muted">
                Matching strips could be luck, so Rockfall proves that they go on. Here are two moments,{" "}
                {plural(period, "rock")} apart
                {period !== cycle.period && ` (${plural(period / cycle.period, "cycle")})`}. The next shape and the next
                jet are the same at both, and{" "}
                {known.fronts > 1
                  ? "the marked rows differ only by a longer shaft, which changes nothing for a rock that falls through it"
                  : "so is the marked top of the tower"}
                . <strong>The proof checks that no rock in between touched anything lower.</strong> Nothing else decides
                a fall, so what follows must be the same again, for ever.
              </p>
              <div class="states">
                {moments.map((moment) => (
                  <Heading key={String(moment.rock)} moment={moment} known={known} />
                ))}
                {bands.map((band) => (
                  <Match key={String(band.before.low)} band={band} cell={cell} tallest={share}>
                    {band.kind === "top" && (
                      <NextRock top={band.before} shape={moments[0].shape} known={known} cell={cell} />
                    )}
                  </Match>
                ))}
              </div>
              <Questions first={moments[0].rock} second={moments[1].rock} cycle={cycle} />
            </>
          );
        }}
      </Reply>
    </section>
  );
}

/** @param {{first: bigint, second: bigint, cycle: Cycle}} props */
const Questions = ({ first, second, cycle }) => (
  <dl class="states-questions small">
    {first !== cycle.start && (
      <div>
        <dt>
          Why rocks {brief(first)} and {brief(second)}, if the cycle starts with rock {brief(cycle.start + 1n)}?
        </dt>
        <dd>
          The cycle goes round and round, so a proof can join it at a later rock just as well. These are the first two
          moments that Rockfall's search tried and could prove. The key lab shows where a solver first sees a repeat,
          which can be sooner.
        </dd>
      </div>
    )}
    <div>
      <dt>Is this what solvers do?</dt>
      <dd>
        Half of it. Most note a <dfn>key</dfn> for each rock (the next shape, the next jet and some of the top), and
        trust the first key that comes again. They do not check that no rock went lower, so they can be fooled.{" "}
        <KeyLabLink>See which keys fail, in the key lab</KeyLabLink>
      </dd>
    </div>
    <div>
      <dt>Can I check it?</dt>
      <dd>
        Yes. The <dfn>certificate</dfn> is a small file that holds the pattern and these two moments.{" "}
        <code>rockfall verify</code> drops the rocks again with a plain simulator, and checks all of the above.
        <Certificate />
      </dd>
    </div>
  </dl>
);

/** @param {{moment: import("../../runtime/bridge.js").ProofEnd, known: Solved}} props */
function Heading({ moment: { rock, height, jet }, known }) {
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
  const rows = chamber.gap + (chamber.parsedShapes[shape]?.height ?? 0) + 1;
  const air = { low: top.low + BigInt(top.rows), rows, falling: { shape, x: chamber.left, y: chamber.gap } };
  return <TowerCanvas label="The next rock, where it appears" stretch={top} cell={cell} {...air} />;
}

/**
 * A band at both moments, each under `children`.
 * @param {{band: Band, cell: number, tallest: number, children: import("preact").ComponentChildren}} props
 */
function Match({ band: { kind, rows, before, after, trail, unmatched }, cell, tallest, children }) {
  const [name, says] = BANDS[kind];
  const height = Math.min(before.rows * cell, Math.round(tallest / after.length));
  const rowHeight = height / before.rows;
  /** @param {CanvasRenderingContext2D} context */
  function overlay(context) {
    /** @type {(rows: Uint32Array, colour: string) => void} */
    function tint(rows, colour) {
      context.beginPath();
      eachCell(rows, before.width, (x, row) => context.rect(x * cell, height - (row + 1) * rowHeight, cell, rowHeight));
      context.fillStyle = colour;
      context.fill();
    }
    tint(unmatched, `${palette.value.well}d9`);
    tint(trail, `${palette.value.warn}66`);
  }
  const size = { cell, rowHeight, overlay };
  return (
    <div class={`states-band ${kind}`}>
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
        <strong>{name}</strong> {says(rows)}
        {kind !== "finished" && unmatched.some(Boolean) && " The pale cells need not match: no rock gets to them."}
        {before.rows < rows && ` The highest ${grouped(before.rows)} are drawn.`}
      </p>
    </div>
  );
}
