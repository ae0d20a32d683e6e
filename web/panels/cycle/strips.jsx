// The tower cut into strips of one period each, side by side.
import { useMemo } from "preact/hooks";
import { ask, useAsk } from "../../app/asking.js";
import { isAbort } from "../../app/errors.js";
import { brief, grouped, plural } from "../../app/format.js";
import { clamp, most } from "../../app/numbers.js";
import { goToRock } from "../../app/state.js";
import { palette } from "../../app/theme.js";
import { Canvas } from "../../chamber/canvas.jsx";
import { discreet } from "../../chamber/narration.js";
import { paintTower } from "../../chamber/tower.js";
import { Reply } from "../../ui/feedback.jsx";
import { Icon } from "../../ui/icons.jsx";
import { RockLink } from "../../ui/rocks.jsx";
import { Secret } from "../../ui/spoilers.jsx";
import { choicePerInput } from "../choices.js";
import { aligned } from "./align.js";

/**
 * @typedef {import("../../runtime/bridge.js").Strips} Cut
 * @typedef {import("../../runtime/bridge.js").StripData} Strip
 * @typedef {import("../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../runtime/bridge.js").CycleData} Cycle
 */

// In pixels.
const GUTTER = 6;
const GAP = 8;
const NARROWEST = 58;
const ELLIPSIS = 22;
const HEIGHTS = { least: 370, most: 640 };
const WORDS = 205; // the heading, the introduction, and the strips' names and caption
const SLIDER = 60;

// In rows: a period up to WHOLE is drawn rock by rock; a longer one from afar, with a close-up.
const WHOLE = 73;
const CLOSE_UP = 18;
const FURTHEST = 3000;

/** The close-up starts at the top, where the lead-in ends. */
const closeUpRow = choicePerInput(Number.POSITIVE_INFINITY);

/** @param {number} row */
function setOffset(row) {
  closeUpRow.value = row;
}

/**
 * The cell size, the height of a long strip from afar, and the numbers of the strips that fit: the end of the lead-in,
 * the first cycles, and null for a far one.
 * @type {(known: Solved, gain: number, room: number, depth: number)
 *   => {cell: number, distant: number, numbers: (number | null)[]}}
 */
function arrange({ chamber, leadIn }, gain, room, depth) {
  const height = clamp(depth - WORDS, HEIGHTS.least, HEIGHTS.most);
  const across = Math.floor(((room - ELLIPSIS) / 4 - GAP - GUTTER) / chamber.width);
  const cell = clamp(
    Math.min(across, Math.floor(gain <= WHOLE ? height / gain : (height - SLIDER) / 1.9 / CLOSE_UP)),
    1,
    14,
  );
  const slot = Math.max(chamber.width * cell + GUTTER, NARROWEST) + GAP;
  const count = clamp(Math.floor((room - ELLIPSIS) / slot), 3, 9);
  const early = Math.min(Math.ceil(Number(leadIn) / gain), Math.floor((count - 1) / 3) || 1);
  const numbers = [...Array.from({ length: count - 1 }, (_, index) => index + 1 - early), null];
  return { cell, distant: Math.min(height - SLIDER - CLOSE_UP * cell, height / 2), numbers };
}

/** @param {{known: Solved, cycle: Cycle, room: number, depth: number}} props */
export function Strips({ known, cycle, room, depth }) {
  const gain = Number(cycle.gain);
  const { cell, distant, numbers } = arrange(known, gain, room, depth);
  const long = gain > WHOLE;
  const wanted = closeUpRow.value;
  const offset = long ? clamp(Math.round(wanted), 0, gain - CLOSE_UP) : 0;
  const rows = Math.min(gain, FURTHEST);
  const from = Math.min(offset - (offset % (FURTHEST - CLOSE_UP)), gain - rows);

  const whole = useAsk("cycles.strips", { numbers, offset: from, rows });
  const close = useAsk("cycles.strips", long ? { numbers, offset, rows: CLOSE_UP } : null);
  const closeUps = (close.value ?? close.previous)?.strips;

  return (
    <section class="stack" data-testid="strips">
      <h3>The tower repeats</h3>
      <p class="muted">
        {cycle.start > 0n && (
          <>
            The first {cycle.start > 1n ? `${plural(cycle.start, "rock")} are` : "rock is"} the <dfn>lead-in</dfn>: the
            tower has not settled into its pattern yet.{" "}
          </>
        )}
        {cycle.start > 0n ? "After that" : "From the floor up"}, each <dfn>cycle</dfn> of {plural(cycle.period, "rock")}{" "}
        builds {gain > 1 ? `the same ${plural(gain, "row")}` : "the same row"} again. Cut the tower into cycles and
        stand them side by side: they match, so the rest need not be built, only counted.
      </p>
      <Reply of={{ ...whole, value: whole.value ?? (whole.error ? undefined : whole.previous) }}>
        {(cut) => (
          <>
            <ol class="strips" aria-busy={whole.pending || close.pending}>
              {cut.strips.map((strip, index) => {
                const far = index === cut.strips.length - 1;
                const name = far ? "Near 10¹²" : strip.number > 0n ? `Cycle ${strip.number}` : "Lead-in";
                const closeUp = closeUps?.find(({ number }) => number === strip.number);
                return (
                  <li key={String(strip.number)} class={far ? "far" : strip.number > 0n ? "" : "early"}>
                    <RockLink rock={cycle.start + (strip.number > 0n ? strip.number * cycle.period : 0n)}>
                      {name}
                    </RockLink>
                    <Likeness strip={strip} />
                    {long ? (
                      <>
                        <Overview
                          {...{ name, strip, cell }}
                          height={Math.round(distant)}
                          frame={offset - cut.offset}
                          onMove={(row) => setOffset(cut.offset + row)}
                        />
                        <div style={{ height: `${CLOSE_UP * cell}px` }}>
                          {closeUp && <Pieces name={`${name}, close up`} strip={closeUp} cell={cell} />}
                        </div>
                      </>
                    ) : (
                      <Pieces {...{ name, strip, cell }} />
                    )}
                  </li>
                );
              })}
            </ol>
            {long && (
              <label class="field">
                Close-up of rows {grouped(offset + 1)} to {grouped(offset + CLOSE_UP)} of each strip's {grouped(gain)}
                <input
                  type="range"
                  min={0}
                  max={gain - CLOSE_UP}
                  value={offset}
                  onInput={({ currentTarget }) => setOffset(currentTarget.valueAsNumber)}
                />
              </label>
            )}
            <Caption cut={cut} known={known} gain={gain} />
          </>
        )}
      </Reply>
    </section>
  );
}

/** @param {{strip: Strip}} props */
function Likeness({ strip }) {
  if (strip.differs.includes(1)) return <span class="strip-likeness differs">differs</span>;
  if (-strip.stretch.low >= strip.stretch.rows) return <span class="strip-likeness">no rows</span>;
  return (
    <span class="strip-likeness same">
      <Icon name="check" /> same
    </span>
  );
}

/** @param {{cut: Cut, known: Solved, gain: number}} props */
function Caption({ cut: { strips, rows }, known, gain }) {
  const unseen = strips[0] && known.leadIn + (strips[0].number - 1n) * BigInt(gain);
  return (
    <p class="small muted">
      The last strip is cycle <Secret>{brief(strips.at(-1)?.number ?? 0n)}</Secret>.{" "}
      {strips.some(({ differs }) => differs.includes(1)) && "A red bar marks the rows that differ from it. "}
      {strips.some(({ number, differs }) => number > 0n && differs.includes(1)) &&
        "Within a cycle, that is a rock that falls further or less far, but adds the same height. "}
      {known.fronts > 1 && "Grey rocks came down a shaft later on: they fill it from below, and add no height. "}
      {unseen !== undefined && unseen > 0n && `The lead-in goes on down for ${discreet(unseen, "more row")}. `}
      {rows < gain && `The upper view holds the ${grouped(rows)} rows around the close-up. `}
      Click a rock to go to it.
    </p>
  );
}

/** @type {(context: CanvasRenderingContext2D, strip: Strip, cell: number, rowHeight: number) => void} */
function paintStrip(context, { stretch, differs }, cell, rowHeight) {
  const rows = stretch.rows + Math.min(Number(stretch.low), 0);
  if (rows <= 0) return;
  const moved = aligned(stretch);
  paintTower(context, moved, { x: GUTTER, cell, rowHeight, rows, low: most(moved.low, 0n) });
  context.fillStyle = palette.value.bad;
  differs.forEach((odd, row) => {
    if (odd) context.fillRect(0, (stretch.rows - 1 - row) * rowHeight, GUTTER / 2, Math.max(rowHeight, 1));
  });
}

/** @param {{name: string, strip: Strip, cell: number}} props */
function Pieces({ name, strip, cell }) {
  const { low, rows, after, width } = strip.stretch;
  /** @param {MouseEvent} event */
  async function visit({ offsetX, offsetY }) {
    const place = { x: Math.floor((offsetX - GUTTER) / cell), y: low + BigInt(rows - 1 - Math.floor(offsetY / cell)) };
    const drop = /** @type {import("../../runtime/bridge.js").Drop | null} */ (
      await ask("viewing.rock_at", { ...place, after })
    );
    if (drop) goToRock(drop.rock);
  }
  return (
    <Canvas
      label={`${name}: ${plural(rows, "row")}`}
      width={GUTTER + width * cell}
      height={rows * cell}
      paint={(context) => paintStrip(context, strip, cell, cell)}
      onClick={(event) => visit(event).catch((error) => isAbort(error) || reportError(error))}
    />
  );
}

/**
 * A long strip from afar, with a frame where the close-up is.
 * @param {{name: string, strip: Strip, cell: number, height: number, frame: number, onMove: (frame: number) => void}} props
 */
function Overview({ name, strip, cell, height, frame, onMove }) {
  const { rows, width } = strip.stretch;
  const rowHeight = height / rows;
  const thickness = Math.max(CLOSE_UP * rowHeight, 4);
  const top = clamp(height - (frame + CLOSE_UP / 2) * rowHeight - thickness / 2, 0, height - thickness);
  /** @param {MouseEvent} event */
  const move = ({ offsetY }) => onMove(clamp((height - offsetY) / rowHeight - CLOSE_UP / 2, 0, rows - CLOSE_UP));
  return (
    <div class="strip-overview">
      <Distant {...{ name, strip, cell, height }} />
      <div class="strip-frame" style={{ top: `${top}px`, height: `${thickness}px`, width: `${width * cell}px` }} />
      <div class="strip-pad" onPointerDown={move} onPointerMove={(event) => event.buttons === 1 && move(event)} />
    </div>
  );
}

/**
 * Thousands of rocks: painted again only for another strip, not when the frame moves.
 * @param {{name: string, strip: Strip, cell: number, height: number}} props
 */
const Distant = ({ name, strip, cell, height }) =>
  useMemo(
    () => (
      <Canvas
        label={`${name}: ${plural(strip.stretch.rows, "row")}`}
        width={GUTTER + strip.stretch.width * cell}
        height={height}
        paint={(context) => paintStrip(context, strip, cell, height / strip.stretch.rows)}
      />
    ),
    [name, strip, cell, height],
  );
