// Step 1: the rules, a move at a time, and then a landing to predict.
import { computed } from "@preact/signals";
import { useAsk } from "../../../app/asking.js";
import { goToMoment } from "../../../app/state.js";
import { TowerCanvas } from "../../../chamber/canvas.jsx";
import { movesMade, rocksLanded } from "../../../chamber/moments.js";
import { narrate } from "../../../chamber/narration.js";
import { shown, stepMove } from "../../../chamber/player.js";
import { Reply } from "../../../ui/feedback.jsx";
import { Icon } from "../../../ui/icons.jsx";
import { Jets, Outcome, Shape, Task, useFocusKept } from "../parts.jsx";
import { fitted, isNarrow } from "../pictures.jsx";
import { useKept } from "../progress.js";
import { appearing, drop, useOpeningMoment } from "../stage.js";
import "./rules.css";

/** @typedef {import("../../../runtime/bridge.js").Solved} Solved */

const LAST_PREDICTED = 8n;
const MOST_MOVES = 24;
const CLOSE_UP = 14; // rows
const NAMES = ["A", "B", "C"];

const sentence = computed(() => (shown.value ? narrate(shown.value) : ""));
const hasLanded = computed(() => shown.value !== null && rocksLanded(shown.value.moment) > 0n);

/** @param {{known: Solved}} props */
export function Rules({ known }) {
  const [rock, setRock] = useKept(known, "predicted rock", 1n);
  useOpeningMoment(appearing(rock), CLOSE_UP);
  useFocusKept(rock === 1n);

  /** @param {bigint} next */
  function predict(next) {
    setRock(next);
    goToMoment(appearing(next));
  }

  return (
    <>
      <p>
        Rocks fall into a chamber, one by one. Their shapes take turns{" "}
        <span class="lesson-shapes">
          {known.chamber.parsedShapes.map((_, shape) => (
            <Shape key={shape} known={known} shape={shape} />
          ))}
        </span>{" "}
        and so do the <dfn>jets</dfn>, the arrows in the input, which push left or right. When either list runs out, it
        starts again.
      </p>
      <p>
        A rock is pushed by one jet, then falls one row, over and over. A push into a wall or a rock does nothing. When
        the rock can fall no further, it rests.
      </p>
      {rock === 1n ? (
        <Task title="Bring the first rock down">
          <div class="row">
            <button type="button" class="primary" onClick={() => (hasLanded.value ? predict(2n) : stepMove(1))}>
              {hasLanded.value ? "Now predict one" : "Make the next move"}
            </button>
          </div>
          <Moves />
          <Outcome tone={hasLanded.value ? "good" : ""}>{sentence}</Outcome>
        </Task>
      ) : (
        <Prediction known={known} rock={rock} next={() => predict(rock < LAST_PREDICTED ? rock + 1n : 1n)} />
      )}
    </>
  );
}

/** The moves that the rock in the chamber has made. */
function Moves() {
  const scene = shown.value;
  const moves = scene ? movesMade(scene).slice(1) : [];
  return (
    <div class="lesson-moves" aria-hidden="true">
      {moves.slice(-MOST_MOVES).map(({ kind, jet }, at) => {
        const pushed = kind === "push" || kind === "blocked";
        const side = scene?.solved.pattern[jet] === "<" ? "left" : "right";
        return (
          <span key={at} data-kind={kind}>
            <Icon name={pushed ? side : kind === "rest" ? "floor" : "down"} />
            {kind === "skip" ? "fall" : kind}
          </span>
        );
      })}
      {scene?.moment.move !== null && <span data-kind="to come">?</span>}
    </div>
  );
}

/** @param {{known: Solved, rock: bigint, next: () => void}} props */
function Prediction({ known, rock, next }) {
  const asked = useAsk("lesson_falls.prediction", { rock });
  const [guess, setGuess] = useKept(known, `guess ${rock}`, /** @type {number | null} */ (null));

  /** @param {number} place */
  function choose(place) {
    setGuess(place);
    drop(rock, 5);
  }

  return (
    <Task title={`Where will rock ${rock} rest?`}>
      <Reply of={{ ...asked, value: asked.value ?? asked.previous }}>
        {({ shape, jets, stretch, places, right }) => (
          <>
            <p class="muted">
              The chamber shows where it starts. The jets to come are <Jets jets={jets.slice(0, MOST_MOVES)} />
            </p>
            <div class="lesson-choices">
              {places.map((place, at) => (
                <button
                  key={at}
                  type="button"
                  aria-pressed={guess === at}
                  data-right={guess === null ? undefined : at === right}
                  onClick={() => asked.value && choose(at)}
                >
                  <TowerCanvas
                    label={`With its left edge in column ${place.x}`}
                    stretch={stretch}
                    falling={{ shape, ...place }}
                    {...fitted(stretch.width, stretch.rows, isNarrow.value ? 5.25 : 7.5, 8.5)}
                  />
                  {NAMES[at]}
                </button>
              ))}
            </div>
            <div class="lesson-close">
              <Outcome tone={guess === null ? "" : guess === right ? "good" : "bad"}>
                {guess === null && "Push, fall, push, fall. Pick a place, and the rock will drop."}
                {guess === right && "Yes. Nothing is left to chance: the rules and the jets decide everything."}
                {guess !== null && guess !== right && `It is ${NAMES[right]}. Follow its trail in the chamber.`}
              </Outcome>
              <button type="button" onClick={next}>
                {rock < LAST_PREDICTED ? "Try the next rock" : "Start again"}
              </button>
            </div>
          </>
        )}
      </Reply>
    </Task>
  );
}
