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

const SMALLEST_SIGN = 9; // pixels

/** @param {{known: Solved}} props */
export function Proof({ known }) {
  return (
    <>
      <p>
        A larger key is safer, but a rock may always fall past what it keeps. So check the cycle. If the top rows match
        at its start and its end, and none of its rocks looked any lower, then the next cycle meets exactly what this
        one met. So does the one after that, and so on for ever.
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

  if (!tested) return <Unsuited>No key comes round on this pattern, so there is no cycle to test.</Unsuited>;
  return (
    <div class="lesson-task card stack">
      <div class="lesson-close">
        <h4 tabIndex={-1}>Find a number of rows that passes both tests</h4>
        {found && falseCycle && (
          <fieldset class="lesson-switch" aria-label="The cycle to test">
            <button type="button" aria-pressed={!isFalse} onClick={() => setWanted(false)}>
              The cycle found
            </button>
            <button type="button" aria-pressed={isFalse} onClick={() => setWanted(true)}>
              A false one
            </button>
          </fieldset>
        )}
      </div>
      <Reply of={asked}>
        {(depths) => (
          <Tests
            key={isFalse}
            {...{ known, depths, holds }}
            name={`rows compared ${isFalse}`}
            later={holds && known.fronts === 1 && depths.tops[0].rock > tested.start}
          />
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

/** @param {{known: Solved, depths: Certainty, holds: boolean, name: string, later: boolean}} props */
function Tests({ known, depths, holds, name, later }) {
  const { looked, alike, compared, deepest, tops } = depths;
  const [rows, setRows] = useKept(known, name, 1);
  const [matches, covers] = [rows <= alike, rows >= looked];
  const size = fitted(known.chamber.width, depths.rows + 1, 7.5, 13.5);
  useOpeningMoment(after(deepest));

  /** @type {(context: import("../pictures.jsx").Context, grid: import("../pictures.jsx").Grid) => void} */
  function paintDepths(context, grid) {
    paintLevel(context, grid, rows, palette.value.accent);
    paintLevel(context, grid, looked, palette.value.warn, true);
  }
  useAnnotation((context, _, layout) => paintDepths(context, gridOfChamber(layout, tops[0].height)), [rows, tops]);

  /** @param {import("../../../runtime/bridge.js").TowerTop} top */
  const picture = (top) => (
    <figure>
      <TopPicture
        label={`The top of the tower after ${plural(top.rock, "rock")}`}
        {...{ top, below: depths.rows, above: 1, ...size }}
        mark={(context, grid, bottom) => {
          paintVeil(context, grid, rows, bottom);
          context.fillStyle = `${palette.value.bad}55`;
          if (!matches) context.fillRect(0, grid.level(alike), grid.columns * grid.cell, Math.max(size.rowHeight, 2));
          paintDepths(context, grid);
        }}
      />
      <figcaption>
        <b>After {brief(top.rock)}</b>
      </figcaption>
    </figure>
  );

  return (
    <div class="lesson-pair-task">
      <div class="lesson-pair lesson-compared" data-testid="depths">
        {picture(tops[0])}
        <div aria-hidden="true" style={{ "--row": `${size.rowHeight}px` }}>
          {size.rowHeight >= SMALLEST_SIGN &&
            Array.from({ length: Math.min(rows, alike + 1) }, (_, at) => <span key={at} data-alike={at < alike} />)}
        </div>
        {picture(tops[1])}
      </div>
      <div class="stack">
        <Slider
          label="Rows compared"
          says={grouped(rows)}
          spoken={`${plural(rows, "row")}: ${matches ? "they match" : "they differ"}, and ${covers ? "no" : "a"} rock looked lower`}
          value={rows}
          min={1}
          max={compared}
          onValue={(count) => {
            setRows(count);
            goToMoment(after(deepest));
          }}
        />
        <ul class="lesson-tests">
          <Test passed={matches}>
            {matches ? "The rows match." : `Row ${grouped(alike + 1)} from the top does not match.`}
          </Test>
          <Test passed={covers}>
            {covers ? "No rock looked lower." : `Rock ${brief(deepest)} looked lower, to the dashed line.`}
          </Test>
        </ul>
        <Outcome tone={matches && covers ? "good" : ""}>
          {matches && !covers && "Compare more rows. A rock looks at each row that it enters, and at the one under it."}
          {matches &&
            !covers &&
            later &&
            " This is a later cycle than the first, so that the rows have had time to match."}
          {matches && covers && <Certain />}
          {!matches &&
            (looked <= alike ? "That is more than any rock looked at. Compare fewer." : <Refused holds={holds} />)}
        </Outcome>
      </div>
    </div>
  );
}

const Certain = () => (
  <>
    <b>The cycle is certain.</b> That is what “Proved” means in Rockfall. Its <dfn>certificate</dfn> is a file that
    names two such moments, so that anyone can run the test again.
  </>
);

/** @param {{holds: boolean}} props */
const Refused = ({ holds }) =>
  holds ? (
    <>
      <b>No number passes both,</b> because this pattern's rocks fall ever deeper down a shaft. Rockfall proves its
      cycle with a second test, shown in{" "}
      <button type="button" class="link" onClick={() => openPanel("cycle")}>
        Cycle
      </button>
      .
    </>
  ) : (
    <>
      <b>No number passes both.</b> The towers differ in a row that a rock looks at. A false cycle never gets through.
    </>
  );
