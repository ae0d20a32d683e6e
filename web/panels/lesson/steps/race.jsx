// Step 2: time a program that drops every rock, and see how little of a trillion it gets through.
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../../app/asking.js";
import { isAbort, messageOf } from "../../../app/errors.js";
import { grouped } from "../../../app/format.js";
import { least } from "../../../app/numbers.js";
import { goToMoment } from "../../../app/state.js";
import { reducedMotion } from "../../../app/theme.js";
import { Trouble } from "../../../ui/feedback.jsx";
import { Outcome, Slider, Task } from "../parts.jsx";
import { useKept } from "../progress.js";
import { after, useOpeningMoment } from "../stage.js";
import "./race.css";

/**
 * @typedef {import("../../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../../runtime/bridge.js").Race} Timed
 */

/** @type {Record<Timed["scale"], string>} */
const GUESSES = { minutes: "Minutes", hours: "Hours", days: "Days or weeks", months: "Months or years" };
const MILESTONES = ["A thousand", "A million", "A billion", "A trillion"];
const A_FEW_ROCKS = 12n;
const TOLD_EVERY_MS = 70;

/** @param {{known: Solved}} props */
export function Race({ known }) {
  const [guess, setGuess] = useKept(known, "time guessed", /** @type {Timed["scale"] | null} */ (null));
  const [result, setResult] = useKept(known, "race", /** @type {Timed | null} */ (null));
  const [running, setRunning] = useState(/** @type {Timed | null} */ (null));
  const [speedUp, setSpeedUp] = useState(0);
  const [trouble, setTrouble] = useState("");
  const racing = useRef(new AbortController());
  const reached = (/** @type {Timed} */ { rocks }) => after(least(BigInt(rocks), known.last));
  useOpeningMoment(result ? reached(result) : after(A_FEW_ROCKS));
  useEffect(() => () => racing.current.abort(), []);

  /** @param {Timed["scale"]} scale */
  async function run(scale) {
    racing.current.abort();
    racing.current = new AbortController();
    setGuess(scale);
    setResult(null);
    setSpeedUp(0);
    setTrouble("");
    let told = 0;
    /** @param {Timed} news */
    function onProgress(news) {
      if (performance.now() - told < TOLD_EVERY_MS) return;
      told = performance.now();
      setRunning(news);
      if (!reducedMotion.peek()) goToMoment(reached(news));
    }
    try {
      const timed = await ask("lesson_falls.timing", {}, { signal: racing.current.signal, onProgress });
      setResult(timed);
      goToMoment(reached(timed));
    } catch (error) {
      if (!isAbort(error)) setTrouble(messageOf(error));
    }
    setRunning(null);
  }

  const timed = result ?? running;
  const times = timed?.speedUps[speedUp] ?? 1;
  const whole = result?.milestones.at(-1)?.takes[speedUp];
  return (
    <>
      <p>
        Part 1 asks how high the tower is after {grouped(known.parts[0].rocks)} rocks. A program can simply drop them
        all. Part 2 asks the same after <b>{grouped(known.parts[1].rocks)}</b> rocks: a trillion.
      </p>
      <Task title="How long would a plain Python program take to drop them, on this device?">
        <div class="lesson-guesses">
          {Object.entries(GUESSES).map(([scale, words]) => (
            <button
              key={scale}
              type="button"
              aria-pressed={scale === guess && timed !== null}
              onClick={() => run(/** @type {Timed["scale"]} */ (scale))}
            >
              {words}
            </button>
          ))}
        </div>
        <Trouble message={trouble} />
        <ol class="lesson-race" data-timed={timed !== null} aria-label="Progress, and the time that each would take">
          {MILESTONES.map((name, at) => (
            <li key={name}>
              <span>{name}</span>
              <i style={{ "--share": timed?.milestones[at]?.share ?? 0 }} />
              <b>{timed?.milestones[at]?.takes[speedUp] ?? "?"}</b>
            </li>
          ))}
        </ol>
        <Outcome tone={result && result.scale === guess && times === 1 ? "good" : ""} quiet={running !== null}>
          {!timed && "Make a guess, and we will time one for a few seconds. Each bar is a thousandth of the next."}
          {running && !result && `Running: ${grouped(running.rocks)} rocks so far.`}
          {result && times === 1 && (
            <>
              {result.scale === guess && "Good guess. "}It dropped {grouped(result.rate)} rocks a second. A trillion
              would take <b>{whole}</b>.
            </>
          )}
          {result && times > 1 && (
            <>
              Even {grouped(times)} times as fast, it would take <b>{whole}</b>.
            </>
          )}
          {result && " We need a way to skip most of the rocks."}
        </Outcome>
        {result && (
          <Slider
            label="What if it were faster?"
            says={`× ${grouped(times)}`}
            spoken={`${grouped(times)} times as fast`}
            value={speedUp}
            max={result.speedUps.length - 1}
            onValue={setSpeedUp}
          />
        )}
      </Task>
    </>
  );
}
