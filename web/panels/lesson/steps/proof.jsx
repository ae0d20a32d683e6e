// Step 7: find a number of rows that passes both tests. For a false cycle there is none.

import { useAsk } from "../../../app/asking.js";
import { brief, grouped, plural } from "../../../app/format.js";
import { goToMoment, openPanel } from "../../../app/state.js";
import { palette } from "../../../app/theme.js";
import { Reply } from "../../../ui/feedback.jsx";
import { Icon } from "../../../ui/icons.jsx";
import { Outcome, Slider, Unsuited } from "../parts.jsx";
import { fitted, gridOfChamber, paintLevel, paintVeil, TopPicture } from "../pictures.jsx";
import { useKept } from "../progress.js";
import { after, useAnnotation, useOpeningMoment } from "../stage.js";
import "./proof.css";

/**
 * @typedef {import("../../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../../runtime/bridge.js").Course} Course
 * @typedef {import("../../../runtime/bridge.js").Certainty} Certainty
 */

const MOST_ROWS = 1500;

/** @param {{known: Solved}} props */
export function Proof({ known }) {
  return (
    <>
      <p>
        A larger key is safer, but a rock can always fall past what it keeps. So measure instead. If the top rows match
        at both moments, and no rock between them looked any lower, then the next cycle meets exactly what this one met.
        So does the one after, for ever.
      </p>
      <Reply of={useAsk("lesson_cycles.course", {})}>{(course) => <Cycles known={known} course={course} />}</Reply>
    </>
  );
}

/** @param {{known: Solved, course: Course}} props */
function Cycles({ known, course: { cycle, repeat, falseCycle } }) {
  const [wanted, setWanted] = useKept(known, "false cycle tested", false);
  const found = cycle ?? repeat;
  const isFalse = falseCycle !== null && (wanted || !found);
  const tested = isFalse ? falseCycle : found;
  const holds = !isFalse && cycle !== null;
  const asked = useAsk("lesson_cycles.depths", tested && { start: tested.start, period: tested.period, holds });
  const deepest = asked.value?.deepest;
  useOpeningMoment(deepest === undefined ? null : after(deepest));
  if (!tested) return <Unsuited>No key comes round on this pattern, so there is no cycle to test.</Unsuited>;
  return (
    <div class="lesson-task card stack">
      <div class="lesson-close">
        <h4>Find a number of rows that passes both tests</h4>
        {found && falseCycle && (
          <fieldset class="lesson-switch" aria-label="The cycle to test">
            <button type="button" aria-pressed={!isFalse} onClick={() => setWanted(false)}>
              Our cycle
            </button>
            <button type="button" aria-pressed={isFalse} onClick={() => setWanted(true)}>
              The false one
            </button>
          </fieldset>
        )}
      </div>
      <Reply of={asked}>
        {(depths) => (
          <Tests key={isFalse} {...{ known, depths, holds }} name={`rows compared ${isFalse}`} usual={tested.start} />
        )}
      </Reply>
    </div>
  );
}

/** @param {{passed: boolean, children: import("preact").ComponentChildren}} props */
const Test = ({ passed, children }) => (
  <li class={passed ? "good" : "bad"}>
    <span role="img" aria-label={passed ? "Passed" : "Failed"}>
      <Icon name={passed ? "check" : "close"} />
    </span>
    <span>{children}</span>
  </li>
);

/** @param {{known: Solved, depths: Certainty, holds: boolean, name: string, usual: bigint}} props */
function Tests({ known, depths: { looked, alike, compared, deepest, shape, rests, tops }, holds, name, usual }) {
  const [rows, setRows] = useKept(known, name, 0);
  const [matches, covers] = [rows <= alike, rows >= looked];
  const below = Math.min(compared, MOST_ROWS);
  const above = Math.max((known.chamber.forms[shape]?.height ?? 0) + rests.y, 0) + 1;
  const [first] = tops;

  useAnnotation(
    (context, _, layout) => {
      const grid = gridOfChamber(layout, first.height);
      paintLevel(context, grid, looked, palette.value.warn, true);
      if (rows) paintLevel(context, grid, rows, palette.value.accent);
    },
    [rows, first],
  );

  /** @param {number} count */
  function compare(count) {
    setRows(count);
    goToMoment(after(deepest));
  }

  return (
    <div class="lesson-pair-task">
      <div class="lesson-pair" data-testid="depths">
        {tops.map((top) => (
          <figure key={top.rock}>
            <TopPicture
              label={`The top of the tower after rock ${brief(top.rock)}`}
              {...{ top, below, above }}
              {...fitted(known.chamber.width, below + above, 7.5, 13)}
              falling={top === first ? { shape, x: rests.x, y: below + rests.y, ring: palette.value.warn } : undefined}
              mark={(context, grid, bottom) => {
                const { accent, bad, warn } = palette.value;
                paintVeil(context, grid, rows, bottom);
                if (!matches) {
                  context.fillStyle = `${bad}55`;
                  const thickness = Math.max(grid.level(1) - grid.level(0), 2);
                  context.fillRect(0, grid.level(alike), grid.columns * grid.cell, thickness);
                }
                paintLevel(context, grid, looked, warn, true);
                paintLevel(context, grid, rows, accent);
              }}
            />
            <figcaption>
              <b>After {brief(top.rock)}</b>
              {top === first && <span>and rock {brief(deepest)}</span>}
            </figcaption>
          </figure>
        ))}
      </div>
      <div class="stack">
        <Slider
          label="Rows compared"
          says={grouped(rows)}
          spoken={plural(rows, "row")}
          value={rows}
          max={compared}
          onValue={compare}
        />
        <ul class="lesson-tests">
          <Test passed={matches}>
            {matches ? "They are the same at both moments." : `Row ${grouped(alike + 1)} from the top is not the same.`}
          </Test>
          <Test passed={covers}>
            {covers ? "No rock looked lower" : `Rock ${brief(deepest)} looked lower: to the dashed line`}, the row under
            {covers ? " where it rests included." : " where it rests."}
          </Test>
        </ul>
        <Outcome tone={matches && covers ? "good" : !matches && looked > alike ? "warn" : ""}>
          {matches && covers && (
            <>
              <b>The cycle is certain.</b> Rockfall runs this test before it says “Proved”. Its <dfn>certificate</dfn>{" "}
              is a small file that names the two moments, so that anyone can run the test again.
            </>
          )}
          {matches &&
            !covers &&
            holds &&
            first.rock !== usual &&
            looked <= alike &&
            "These moments come later than in step 4, when more of the tower has settled. "}
          {matches && !covers && "Compare more rows."}
          {!matches && looked <= alike && "That is more than any rock looked at. Compare fewer."}
          {!matches &&
            looked > alike &&
            !holds &&
            "No number passes both. The towers differ where a rock looks, so the test refuses this cycle."}
          {!matches && looked > alike && holds && (
            <>
              No number passes both, as this pattern's rocks fall ever deeper. Rockfall proves it with a second test,
              shown in{" "}
              <button type="button" class="link" onClick={() => openPanel("cycle")}>
                Cycle
              </button>
              .
            </>
          )}
        </Outcome>
      </div>
    </div>
  );
}
