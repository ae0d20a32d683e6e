// Step 6: choose a key, and drop rocks on the two towers that it takes for the same.
import { useEffect, useState } from "preact/hooks";
import { useAsk } from "../../../app/asking.js";
import { brief, grouped, plural } from "../../../app/format.js";
import { goToMoment } from "../../../app/state.js";
import { reducedMotion } from "../../../app/theme.js";
import { Reply } from "../../../ui/feedback.jsx";
import { Icon } from "../../../ui/icons.jsx";
import { hiding } from "../../../ui/spoilers.jsx";
import { ConfusedMoments } from "../../debug/moments.jsx";
import { useDelay } from "../motion.js";
import { Outcome, Slider, Unsuited } from "../parts.jsx";
import { fitted, isNarrow, paintKey, TopPicture } from "../pictures.jsx";
import { useKept } from "../progress.js";
import { after, useOpeningMoment } from "../stage.js";
import "./trap.css";

/**
 * @typedef {import("../../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../../runtime/bridge.js").Course} Course
 * @typedef {import("../../../runtime/bridge.js").OfferedKey} OfferedKey
 * @typedef {import("../../../runtime/bridge.js").CycleData} Cycle
 */

const ROCK_MS = 750;

/** @param {OfferedKey} key */
const nameOf = ({ outline, rows }) => (outline ? "Outline" : rows ? plural(rows, "row") : "Nothing");

/** @param {OfferedKey} [key] */
const secondMoment = (key) => after(key?.repeat ? key.repeat.start + key.repeat.period : 0n);

/** @param {{known: Solved}} props */
export function Trap({ known }) {
  return (
    <>
      <p>
        A key is only a summary. If it leaves out something that matters, two different towers get the same key. The
        program then skips along a cycle that isn't there, and prints a wrong number.
      </p>
      <Reply of={useAsk("lesson_cycles.course", {})}>{(course) => <Keys known={known} course={course} />}</Reply>
    </>
  );
}

/** @param {{known: Solved, course: Course}} props */
function Keys({ known, course: { offered, falseCycle, searched } }) {
  const [name, choose] = useKept(known, "key", (offered.find(({ parting }) => parting) ?? offered[0])?.name);
  const [judged, setJudged] = useKept(known, "keys judged", /** @type {string[]} */ ([]));
  const chosen = offered.find((key) => key.name === name);
  useOpeningMoment(secondMoment(chosen));
  if (!chosen) return null;
  return (
    <>
      <div class="lesson-task card stack">
        <fieldset class="lesson-keys">
          <legend>Your key has the shape and the jet. What does it keep of the top?</legend>
          {offered.map((key) => (
            <button
              key={key.name}
              type="button"
              aria-pressed={key === chosen}
              onClick={() => {
                choose(key.name);
                goToMoment(secondMoment(key));
              }}
            >
              {nameOf(key)}
              {judged.includes(key.name) && (key.parting || known.cycle) && (
                <span class={key.parting ? "bad" : "good"} role="img" aria-label={key.parting ? "fooled" : "right"}>
                  <Icon name={key.parting ? "close" : "check"} />
                </span>
              )}
            </button>
          ))}
        </fieldset>
        {chosen.repeat ? (
          <Futures
            key={name}
            {...{ known, chosen, repeat: chosen.repeat }}
            onJudged={() => judged.includes(chosen.name) || setJudged([...judged, chosen.name])}
          />
        ) : (
          <Outcome tone="warn">
            This key does not come round in the first {plural(searched, "rock")}. A program that waits for it may never
            finish.
          </Outcome>
        )}
      </div>
      {!falseCycle && (
        <Unsuited>None of these keys finds a false cycle in this pattern. In the lesson's, some do.</Unsuited>
      )}
    </>
  );
}

/** @param {{known: Solved, chosen: OfferedKey, repeat: Cycle, onJudged: () => void}} props */
function Futures({ known, chosen, repeat: { start, period }, onJudged }) {
  const { parting, rows } = chosen;
  const asked = useAsk("lesson_cycles.futures", { start, period, parting, rows });
  const [dropped, setDropped] = useState(0);
  const [playing, setPlaying] = useState(false);
  const [guess, setGuess] = useState(/** @type {boolean | null} */ (null));
  const { skipped = 0, rocks = 0 } = asked.value ?? {};
  // The rocks to watch before the verdict is in.
  const telling = parting ? parting - skipped : rocks;
  const judged = asked.value !== undefined && dropped >= telling;

  const settled = judged && guess !== null && (parting !== null || known.cycle !== null);
  const tone = !settled ? "" : guess === !parting ? "good" : "bad";

  /** @param {number} count */
  function show(count) {
    setDropped(count);
    goToMoment(after(start + period + BigInt(skipped + count)));
    if (count >= (parting ? rocks : telling)) setPlaying(false);
  }

  /** @param {boolean} alike */
  function predict(alike) {
    setGuess(alike);
    setPlaying(true);
    show(reducedMotion.peek() ? rocks : 1);
  }
  // It lingers on the rock that lands differently.
  useDelay(playing ? ROCK_MS * (!parting ? 0.5 : dropped === telling ? 2 : 1) : null, () => show(dropped + 1), [
    dropped,
  ]);
  useEffect(() => void (judged && onJudged()), [judged]);

  return (
    <Reply of={asked}>
      {({ tops, below, above, heights, expected }) => (
        <div class="lesson-pair-task">
          <div class="lesson-pair" data-testid="futures">
            {tops.map((top, side) => {
              const rock = top.rock + BigInt(dropped);
              const marked = dropped ? top.rock + BigInt(parting ? Math.min(dropped, telling) : dropped) : undefined;
              return (
                <figure key={top.rock}>
                  <TopPicture
                    label={`The tower after rock ${brief(rock)}`}
                    {...{ top, below, above: above + 1, after: rock, highlight: marked }}
                    {...fitted(known.chamber.width, below + above + 1, 7.5, isNarrow.value ? 11 : 13.5)}
                    falling={side && expected && judged ? { ...expected, alpha: 0.35 } : undefined}
                    mark={(context, grid) => skipped + dropped > 0 || paintKey(context, grid, chosen, top.columns)}
                  />
                  <figcaption>
                    <b>After {brief(rock)}</b>
                    <span>grew {plural(heights[side]?.[dropped] ?? 0, "row")}</span>
                  </figcaption>
                </figure>
              );
            })}
          </div>
          <div class="stack lesson-futures">
            <p>
              This key is the same after <b>{plural(start, "rock")}</b> and after <b>{brief(start + period)}</b>.{" "}
              {skipped > 0 && `The next ${plural(skipped, "rock")} do land alike. `}
              Will the two towers grow alike from here?
            </p>
            <div class="row">
              {[true, false].map((alike) => (
                <button key={alike} type="button" aria-pressed={guess === alike} onClick={() => predict(alike)}>
                  {alike ? "Yes, they will" : "No, they won't"}
                </button>
              ))}
            </div>
            <Outcome tone={tone} quiet={playing && !judged}>
              {judged ? <Verdict chosen={chosen} start={start} period={period} /> : dropped > 0 && "Alike so far…"}
            </Outcome>
            <Slider
              label="Rocks dropped on each"
              says={grouped(skipped + dropped)}
              spoken={plural(skipped + dropped, "rock")}
              value={dropped}
              max={rocks}
              onValue={(count) => {
                setPlaying(false);
                show(count);
              }}
            />
          </div>
          {judged && parting !== null && <Why name={chosen.name} />}
        </div>
      )}
    </Reply>
  );
}

/** The key lab's account of a false cycle. @param {{name: string}} props */
function Why({ name }) {
  const [open, setOpen] = useState(false);
  const asked = useAsk("keylab.confusion", open ? { name } : null);
  return (
    <details class="lesson-why" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Why? See both falls, move by move</summary>
      {open && <Reply of={asked}>{(confusion) => confusion && <ConfusedMoments confusion={confusion} />}</Reply>}
    </details>
  );
}

/** @param {{chosen: OfferedKey, start: bigint, period: bigint}} props */
function Verdict({ chosen: { parting, miss }, start, period }) {
  if (!parting) {
    return miss === null ? (
      "They stay alike as far as rocks were dropped, but no cycle is proved for this pattern."
    ) : (
      <>
        <b>This cycle is true.</b> The towers stay alike for ever. But how would the program know?
      </>
    );
  }
  const rock = start + BigInt(parting);
  return (
    <>
      <b>The cycle is false.</b> Rock {brief(rock + period)} did not copy rock {brief(rock)} (its faint twin).
      {miss === 0n && " Only by luck is the program's answer right."}
      {Boolean(miss) && miss !== null && (
        <>
          {" "}
          The answer comes out{" "}
          <b>
            {!hiding.value && `${plural(miss < 0n ? -miss : miss, "row")} `}too {miss < 0n ? "low" : "high"}
          </b>
          .
        </>
      )}{" "}
      Try a larger key.
    </>
  );
}
