// Step 3: tamper with one fall, to find what decides it.

import { useAsk } from "../../../app/asking.js";
import { grouped, plural } from "../../../app/format.js";
import { palette } from "../../../app/theme.js";
import { TowerCanvas } from "../../../chamber/canvas.jsx";
import { rocksLanded } from "../../../chamber/moments.js";
import { paintTower } from "../../../chamber/tower.js";
import { Reply } from "../../../ui/feedback.jsx";
import { cellsOf } from "../../../ui/pieces.js";
import { Jets, KeyCard, Outcome, Shape, Slider, Task, useFocusKept } from "../parts.jsx";
import { depthsOf, fitted, gridOfChamber, isNarrow, paintKey, paintVeil } from "../pictures.jsx";
import { useKept } from "../progress.js";
import { appearing, useAnnotation, useOpeningMoment } from "../stage.js";
import "./fall.css";

/**
 * @typedef {import("../../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../../runtime/bridge.js").Bench} Bench
 * @typedef {import("../../../runtime/bridge.js").Tampered} Tampered
 */

const MOST_JETS_TRIED = 16;
const MOST_JETS_SHOWN = 6;
const SMALLEST_DIGITS = 7; // pixels

/** @param {{known: Solved}} props */
export function Fall({ known }) {
  const asked = useAsk("lesson_falls.bench", {});
  useOpeningMoment(asked.value ? appearing(asked.value.rock) : null, (asked.value?.stretch.rows ?? 0) + 2);
  return (
    <>
      <p>
        If the tower ever repeats itself, we can skip the repeats. So what would have to be the same, for a rock to land
        just as an earlier one did?
      </p>
      <Reply of={asked}>{(bench) => <Experiment known={known} bench={bench} />}</Reply>
    </>
  );
}

/** @param {{known: Solved, bench: Bench}} props */
function Experiment({ known, bench }) {
  const real = { shape: bench.shape, later: 0, erased: 0 };
  const [{ shape, later, erased }, setTried] = useKept(known, "tampering", real);
  const [found, setFound] = useKept(known, "spare rows found", false);
  const jet = (bench.jet + later) % known.pattern.length;
  const asked = useAsk("lesson_falls.tamper", { rock: bench.rock, shape, jet, erased });
  const fall = asked.value ?? asked.previous;
  const note = useAsk("lesson_cycles.notes", { rocks: [bench.rock - 1n], rows: 0 }).value?.[0];
  const left = bench.top - erased;

  useAnnotation(
    (context, scene, layout) => {
      if (!note || rocksLanded(scene.moment) !== note.rock) return;
      const grid = gridOfChamber(layout, note.height);
      paintVeil(context, grid, left, grid.level(bench.top));
      if (found) paintNumberedOutline(context, grid, note.top);
    },
    [found, note, left],
  );
  useFocusKept(found);

  /** One thing is changed at a time, so that it alone is to blame. @param {Partial<typeof real>} change */
  function tamper(change) {
    setTried({ ...real, ...change });
    if ((change.erased ?? -1) >= bench.spare) setFound(true);
  }

  return (
    <Task title={`Change one thing about rock ${bench.rock}`}>
      <div class="lesson-bench">
        <BenchPicture known={known} bench={bench} fall={fall} />
        <div class="stack">
          <fieldset class="lesson-slider">
            <legend>Its shape</legend>
            <div class="row lesson-shape-buttons">
              {known.chamber.parsedShapes.map((_, each) => (
                <button key={each} type="button" aria-pressed={each === shape} onClick={() => tamper({ shape: each })}>
                  <Shape known={known} shape={each} />
                </button>
              ))}
            </div>
          </fieldset>
          <Slider
            label="Its first jet"
            says={
              <>
                <Jets jets={fall?.jets.slice(0, MOST_JETS_SHOWN) ?? ""} /> {grouped(jet + 1)}
              </>
            }
            spoken={`Jet ${grouped(jet + 1)}`}
            value={later}
            max={Math.min(known.pattern.length, MOST_JETS_TRIED) - 1}
            onValue={(later) => tamper({ later })}
          />
          <Slider
            label="Rows erased under it"
            says={erased}
            spoken={`${erased} erased, ${left} left`}
            value={erased}
            max={bench.top}
            onValue={(erased) => tamper({ erased })}
          />
          <Outcome tone={erased > 0 && erased === bench.spare ? "good" : ""}>
            {shape !== bench.shape && "Another shape makes another tower. The shape matters."}
            {later > 0 &&
              (fall?.same ? "It happens to rest in the same place." : "It rests elsewhere. The jet matters.")}
            {erased > 0 && erased < bench.spare && "It falls just as before. Can you erase more?"}
            {erased > 0 &&
              erased === bench.spare &&
              (left
                ? `The same fall, with only ${plural(left, "row")} left.`
                : "The same fall: it touches only the floor.")}
            {erased > bench.spare &&
              `Now it falls differently. It needed the top ${plural(bench.top - bench.spare, "row")}.`}
            {shape === bench.shape && !later && !erased && "How much can you erase before the rock notices?"}
          </Outcome>
        </div>
        {!found && (
          <p class="lesson-moral">
            <button type="button" class="link" onClick={() => tamper({ erased: bench.spare })}>
              Show me what matters
            </button>
          </p>
        )}
        {found && note && (
          <div class="lesson-moral stack">
            <p>
              Only the shape, the jet and the top of the tower count. Together they make a <dfn>key</dfn>. For the top,
              take its <dfn>outline</dfn>: how far each column rises above the lowest.
            </p>
            <KeyCard known={known} note={note} />
          </div>
        )}
      </div>
    </Task>
  );
}

/** @type {(context: import("../pictures.jsx").Context, grid: import("../pictures.jsx").Grid, outline: number[]) => void} */
function paintNumberedOutline(context, grid, outline) {
  const depths = depthsOf(outline);
  paintKey(context, grid, { outline: true, rows: 0 }, depths);
  const { accent, well, mono } = palette.value;
  const size = Math.min(Math.round(grid.cell * 0.75), 18);
  if (size < SMALLEST_DIGITS) return;
  Object.assign(context, { font: `650 ${size}px ${mono}`, textAlign: "center", textBaseline: "bottom" });
  Object.assign(context, { fillStyle: accent, strokeStyle: well, lineWidth: 3 });
  depths.forEach((depth, x) => {
    const place = /** @type {const} */ ([grid.left + (x + 0.5) * grid.cell, grid.level(depth) - 3]);
    context.strokeText(String(outline[x]), ...place);
    context.fillText(String(outline[x]), ...place);
  });
}

/** The tampered fall, over a faint copy of the real rock at rest. @param {{known: Solved, bench: Bench, fall?: Tampered}} props */
function BenchPicture({ known, bench: { stretch, shape, rests, rock }, fall }) {
  const size = fitted(stretch.width, stretch.rows, 6.5, isNarrow.value ? 14 : 19.5);
  const { cell, rowHeight } = size;
  const [parsed, last] = [fall && known.chamber.parsedShapes[fall.shape], fall?.steps.at(-1)];

  /** @type {import("../../../chamber/canvas.jsx").Paint} */
  function overlay(context, width, height) {
    if (!fall || !parsed || !last) return;
    const { well, ink, lineStrong } = palette.value;
    const bare = { ...stretch, age: new Int32Array() };
    /** @param {NonNullable<import("../../../chamber/tower.js").TowerOptions["falling"]>} falling */
    const paintRock = (falling) => paintTower(context, bare, { ...size, well: false, falling });
    context.fillStyle = `${well}ec`;
    context.fillRect(0, height - fall.erased * rowHeight, width, fall.erased * rowHeight - 1);
    if (!fall.same) paintRock({ shape, ...rests, alpha: 0.22 });
    paintRock({ shape: fall.shape, .../** @type {typeof last} */ (fall.steps[0]), alpha: 0.45 });

    const [dx, dy] = cellsOf(parsed).at(cellsOf(parsed).length / 2) ?? [0, 0];
    context.beginPath();
    for (const { x, y } of fall.steps) context.lineTo((x + dx + 0.5) * cell, height - (y + dy + 0.5) * rowHeight);
    Object.assign(context, { strokeStyle: lineStrong, lineWidth: 1.5, lineJoin: "round" }).stroke();
    paintRock({ shape: fall.shape, ...last, ring: ink });
  }
  const label = last ? `Rock ${rock} rests with its left edge in column ${last.x}, ${plural(last.y, "row")} up` : "";
  return <TowerCanvas label={label || "The tower"} stretch={stretch} overlay={overlay} {...size} />;
}
