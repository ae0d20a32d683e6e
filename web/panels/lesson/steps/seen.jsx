// Step 4: a program notes each key until one comes round. The chamber is its clock.
import { useEffect, useState } from "preact/hooks";
import { useAsk } from "../../../app/asking.js";
import { brief, grouped, plural } from "../../../app/format.js";
import { least } from "../../../app/numbers.js";
import { goToMoment, state } from "../../../app/state.js";
import { reducedMotion } from "../../../app/theme.js";
import { rocksLanded } from "../../../chamber/moments.js";
import { Reply } from "../../../ui/feedback.jsx";
import { Icon } from "../../../ui/icons.jsx";
import { isSecret, Secret } from "../../../ui/spoilers.jsx";
import { useDelay } from "../motion.js";
import { Code, KeyTop, Outcome, Shape, Unsuited } from "../parts.jsx";
import { gridOfChamber, paintKey } from "../pictures.jsx";
import { kept } from "../progress.js";
import { after, drop, useAnnotation, useOpeningMoment } from "../stage.js";
import { Sliding } from "./sliding.jsx";
import "./seen.css";

/**
 * @typedef {import("../../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../../runtime/bridge.js").Course} Course
 * @typedef {import("../../../runtime/bridge.js").SeenNote} SeenNote
 * @typedef {Course["eachRock"][number]} Act
 */

const ROWS_SHOWN = 7;
/** Further than this from the end, a run leaps over rocks, in about `LEAPS` leaps. */
const WATCHED = 40n;
const LEAPS = 70n;

/** @param {{known: Solved}} props */
export function Seen({ known }) {
  return <Reply of={useAsk("lesson_cycles.course", {})}>{(course) => <Search known={known} course={course} />}</Reply>;
}

/**
 * Where the program is, and how to move it on. If the visitor moves the chamber, the program follows.
 * @param {Solved} known
 * @param {Course} course
 */
function useProgram(known, { repeat, searched, eachRock, atTheRepeat }) {
  const end = repeat ? repeat.start + repeat.period : BigInt(searched);
  const line = kept(known, "line", { rock: 0n, act: /** @type {Act} */ ("begin") });
  const [runFrom, setRunFrom] = useState(/** @type {bigint | null} */ (null));
  useOpeningMoment(after(line.peek().rock));

  const moment = state.moment.value;
  const rock = least(rocksLanded(moment), end);
  const falling = moment.move !== null && rock < end;
  const ending = repeat ? "stop" : "note";
  const own = line.value.rock === rock ? line.value.act : rock ? "measure" : "begin";
  const act = moment.rock > end ? ending : falling ? "drop" : own;
  const done = rock === end && act === ending;
  const running = runFrom !== null && !done;
  // A run gathers speed, from 1 to 8 times that of its first rock.
  const haste = running ? Math.min(1.25 ** Number(rock - runFrom), 8) : 1;

  /** @type {(rock: bigint, act: Act) => void} */
  function goTo(rock, act) {
    line.value = { rock, act };
    goToMoment(after(rock));
  }

  function nextLine() {
    const order = rock === end && repeat ? atTheRepeat : eachRock;
    const next = order[order.indexOf(act) + 1] ?? "key";
    if (act === "drop") goTo(rock + 1n, "measure");
    else if (next === "drop") drop(rock + 1n, 12 * haste);
    else goTo(rock, next);
  }

  const leaping = running && end - rock > WATCHED && rock - runFrom > 2n;
  const waits = running && !(falling && state.playing.value);
  useDelay(
    waits ? (leaping ? 50 : 240 / haste) : null,
    () => (leaping ? goTo(least(rock + end / LEAPS + 1n, end - 3n), "note") : nextLine()),
    [rock, act],
  );
  useEffect(() => {
    if (act !== "drop") line.value = { rock, act };
    if (done) setRunFrom(null);
  }, [rock, act]);

  return {
    rock,
    act,
    done,
    running,
    nextLine() {
      setRunFrom(null);
      nextLine();
    },
    toggle: () => (reducedMotion.peek() ? goTo(end, ending) : setRunFrom(running ? null : rock)),
    finish: () => goTo(end, ending),
    reset: () => goTo(0n, "begin"),
  };
}

/** @param {{known: Solved, course: Course}} props */
function Search({ known, course }) {
  const { rows, repeat, lines } = course;
  const program = useProgram(known, course);
  const { rock, act, done, running } = program;
  const met = repeat !== null && rock === repeat.start + repeat.period && (act === "check" || act === "stop");
  const last = act === "begin" || act === "measure" ? rock - 1n : rock;
  const recent = Array.from({ length: ROWS_SHOWN }, (_, at) => last - BigInt(ROWS_SHOWN - 1 - at));
  const listed = met ? [repeat.start, rock] : recent.filter((each) => each >= 0n);
  const asked = useAsk("lesson_cycles.notes", { rocks: listed, rows });
  const notes = asked.value ?? asked.previous ?? [];

  useAnnotation(
    (context, scene, layout) => {
      const note = notes.find((each) => each.rock === rocksLanded(scene.moment));
      if (!note || scene.moment.move !== null) return;
      const depths = note.top.map((height) => Math.max(...note.top) - height);
      paintKey(context, gridOfChamber(layout, note.height), { outline: !rows, rows }, depths);
    },
    [notes],
  );

  return (
    <>
      <p>
        Before each rock, write its key in a table called <code>seen</code>. If the key is there already, the same rocks
        should fall in the same way all over again. That is a <dfn>cycle</dfn>.
        {rows > 0 && ` The outline does not find this pattern's cycle, so here the key has the top ${rows} rows.`}
      </p>
      <div class="lesson-task card stack">
        <div class="row">
          <button type="button" class={done ? "" : "primary"} onClick={done ? program.reset : program.nextLine}>
            {done ? "Start again" : "Run one line"}
          </button>
          <button type="button" aria-disabled={done} onClick={() => done || program.toggle()}>
            <Icon name={running ? "pause" : "play"} />
            {running ? "Pause" : "Run until a key repeats"}
          </button>
          {running && (
            <button type="button" class="quiet" onClick={program.finish}>
              Skip to the end
            </button>
          )}
        </div>
        <div class="lesson-search">
          <Code label="The program" lines={lines.map((line) => ({ ...line, marked: line.act === act }))} />
          <div class="stack">
            <Table
              known={known}
              rows={rows}
              notes={notes}
              pending={act === "key" || act === "check" ? rock : null}
              met={met}
            />
            {done && repeat && <Sliding repeat={repeat} rows={rows} known={known} />}
          </div>
        </div>
        <Outcome tone={done && course.holds ? "good" : ""} quiet={running}>
          {caption(course, rock, act, done)}
        </Outcome>
      </div>
      {done && !course.holds && <Unsuited>{shortfall(course)}</Unsuited>}
    </>
  );
}

/** @type {(course: Course, rock: bigint, act: Act, done: boolean) => string} */
function caption({ repeat, offered: [smallest] }, rock, act, done) {
  if (done && !repeat) return `No key has come round in ${plural(rock, "rock")}.`;
  if (repeat && rock === repeat.start + repeat.period && (act === "check" || done)) {
    const same = `The key after rock ${brief(rock)} is the key from after rock ${brief(repeat.start)}.`;
    return done ? `${same} The ${plural(repeat.period, "rock")} between them should now repeat for ever.` : same;
  }
  const near = smallest?.repeat;
  if (act === "check" && near && rock === near.start + near.period) {
    return `Nearly: the shape and jet were the same after rock ${brief(near.start)}, but the top was not.`;
  }
  return {
    begin: "The table starts empty, and so does the chamber.",
    key: "Make the key from the next shape, the next jet and the top.",
    check: "Is that key in the table? Not yet.",
    note: "Write it down, with how many rocks have landed.",
    drop: `Drop rock ${brief(rock + 1n)}, as in part 1.`,
    measure: "Keep the height too. The skip will need it.",
    stop: "",
  }[act];
}

/** @param {Course} course */
function shortfall({ repeat, cycle }) {
  if (!cycle) return `No cycle is proved for this pattern${repeat ? ", so this repeat may be a false one" : ""}.`;
  return repeat
    ? "On this pattern even this key is fooled, as in step 6. The next step uses the proved cycle instead."
    : "This pattern's cycle ends later than the lesson looks. The next step uses the proved cycle.";
}

/** @param {{known: Solved, rows: number, notes: SeenNote[], pending: bigint | null, met: boolean}} props */
const Table = ({ known, rows, notes, pending, met }) => (
  <table class="lesson-seen" aria-label="The keys seen" data-met={met}>
    <thead>
      <tr>
        <th scope="col">Rocks</th>
        <th scope="col">Shape</th>
        <th scope="col">Jet</th>
        <th scope="col">{rows ? `Top ${rows} rows` : "Outline"}</th>
        <th scope="col">Height</th>
      </tr>
    </thead>
    <tbody>
      {notes.map(({ rock, shape, jet, top, height }) => (
        <tr key={rock} data-pending={rock === pending}>
          <th scope="row">{grouped(rock)}</th>
          <td>
            <Shape known={known} shape={shape} />
          </td>
          <td class="number">{grouped(jet + 1)}</td>
          <td>{!rows && isSecret(rock) ? <Secret /> : <KeyTop top={top} rows={rows} width={known.chamber.width} />}</td>
          <td>
            <Secret rock={rock}>{grouped(height)}</Secret>
          </td>
        </tr>
      ))}
    </tbody>
  </table>
);
