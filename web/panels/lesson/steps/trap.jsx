// Step 6: choose a key, and drop rocks on the two towers that it takes for the same.
import { useEffect, useState } from "preact/hooks";
import { useAsk } from "../../../app/asking.js";
import { brief, grouped, plural } from "../../../app/format.js";
import { goToMoment } from "../../../app/state.js";
import { reducedMotion } from "../../../app/theme.js";
import { Reply } from "../../../ui/feedback.jsx";
import { Icon } from "../../../ui/icons.jsx";
import { Secret } from "../../../ui/spoilers.jsx";
import { useDelay } from "../motion.js";
import { Outcome, Slider, Unsuited } from "../parts.jsx";
import { fitted, paintKey, TopPicture } from "../pictures.jsx";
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

/** @param {{known: Solved}} props */
export function Trap({ known }) {
  return (
    <>
      <p>
        A key is only a summary of the tower. If it leaves out something that matters, two different towers get the same
        key, and the program skips along a cycle that isn't there. That is the second trap.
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
  useOpeningMoment(after(chosen?.repeat ? chosen.repeat.start + chosen.repeat.period : 0n));
  if (!chosen) return null;
  return (
    <>
      <div class="lesson-task card stack">
        <fieldset class="lesson-keys">
          <legend>Beside the shape and jet, what does your key keep of the top?</legend>
          {offered.map((key) => (
            <button key={key.name} type="button" aria-pressed={key === chosen} onClick={() => choose(key.name)}>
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
      {!falseCycle && <Unsuited>None of these keys is fooled by this pattern. Others are less kind.</Unsuited>}
    </>
  );
}

/** @param {{known: Solved, chosen: OfferedKey, repeat: Cycle, onJudged: () => void}} props */
function Futures({ known, chosen, repeat: { start, period }, onJudged }) {
  const { parting, rows } = chosen;
  const asked = useAsk("lesson_cycles.futures", { start, period, parting, rows });
  const [dropped, setDropped] = useState(0);
  const [playing, setPlaying] = useState(false);
  const { skipped = 0, rocks = 0 } = asked.value ?? {};
  // The rocks to watch before the verdict is in.
  const telling = parting ? parting - skipped : rocks;
  const judged = asked.value !== undefined && dropped >= telling;

  /** @param {number} count */
  function show(count) {
    setDropped(count);
    goToMoment(after(start + period + BigInt(skipped + count)));
    if (count >= telling) setPlaying(false);
  }

  function toggle() {
    if (reducedMotion.peek()) return show(judged ? 0 : telling);
    setPlaying(!playing);
    if (!playing) show(judged ? 0 : dropped + 1);
  }
  useDelay(playing ? (parting ? ROCK_MS : ROCK_MS / 2) : null, () => show(dropped + 1), [dropped]);
  useEffect(() => void (judged && onJudged()), [judged]);

  return (
    <Reply of={asked}>
      {({ tops, below, above, heights }) => (
        <div class="lesson-pair-task">
          <div class="lesson-pair" data-testid="futures">
            {tops.map((top, side) => {
              const rock = top.rock + BigInt(dropped);
              const marked = dropped ? top.rock + BigInt(parting ? Math.min(dropped, telling) : dropped) : undefined;
              return (
                <figure key={top.rock} data-differs={judged && parting !== null}>
                  <TopPicture
                    label={`The tower after rock ${brief(rock)}`}
                    {...{ top, below, above: above + 1, after: rock, highlight: marked }}
                    {...fitted(known.chamber.width, below + above + 1, 7.5, 16)}
                    mark={(context, grid) => skipped || paintKey(context, grid, chosen, top.columns)}
                  />
                  <figcaption>
                    <b>After {brief(rock)}</b>
                    <span>+ {plural(heights[side]?.[dropped] ?? 0, "row")}</span>
                  </figcaption>
                </figure>
              );
            })}
          </div>
          <div class="stack">
            <p>
              This key is the same after <b>{plural(start, "rock")}</b> and after <b>{brief(start + period)}</b>.{" "}
              {skipped > 0 && `The next ${plural(skipped, "rock")} do land alike. `}
              Will the two towers go on growing alike?
            </p>
            <div class="row">
              <button type="button" class={judged ? "" : "primary"} onClick={toggle}>
                <Icon name={playing ? "pause" : "play"} />
                {playing ? "Pause" : judged ? "Drop them again" : "Drop rocks on both"}
              </button>
            </div>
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
            <Outcome tone={!judged ? "" : parting ? "bad" : known.cycle ? "good" : "warn"} quiet={playing}>
              {judged ? <Verdict chosen={chosen} start={start} period={period} /> : dropped > 0 && "Alike so far…"}
            </Outcome>
          </div>
        </div>
      )}
    </Reply>
  );
}

/** @param {{chosen: OfferedKey, start: bigint, period: bigint}} props */
function Verdict({ chosen: { parting, miss }, start, period }) {
  if (!parting) {
    return miss === null
      ? "They stay alike as far as rocks were dropped, but no cycle is proved for this pattern."
      : "They stay alike for ever: this cycle is true. But how would the program know?";
  }
  const rock = start + BigInt(parting);
  return (
    <>
      Rock {brief(rock + period)} does not land as rock {brief(rock)} did. The cycle is false
      {miss === null && "."}
      {miss === 0n && ", though by luck it gives the right answer."}
      {Boolean(miss) && miss !== null && (
        <>
          , and the program's answer is{" "}
          <b>
            <Secret>{plural(miss < 0n ? -miss : miss, "row")}</Secret> too {miss < 0n ? "low" : "high"}
          </b>
          .
        </>
      )}{" "}
      Try a larger key.
    </>
  );
}
