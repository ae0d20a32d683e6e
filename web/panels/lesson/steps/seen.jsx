// Step 4: a program notes each key until one comes round.
import { useAsk } from "../../../app/asking.js";
import { brief, grouped, plural } from "../../../app/format.js";
import { rocksLanded } from "../../../chamber/moments.js";
import { IconButton } from "../../../ui/controls.jsx";
import { Reply } from "../../../ui/feedback.jsx";
import { Icon } from "../../../ui/icons.jsx";
import { isSecret, Secret } from "../../../ui/spoilers.jsx";
import { Code, KeyTop, Outcome, Shape, Unsuited } from "../parts.jsx";
import { depthsOf, gridOfChamber, isNarrow, paintKey } from "../pictures.jsx";
import { useAnnotation } from "../stage.js";
import { useProgram } from "./program.js";
import { Sliding } from "./sliding.jsx";
import "./seen.css";

/**
 * @typedef {import("../../../runtime/bridge.js").Solved} Solved
 * @typedef {import("../../../runtime/bridge.js").Course} Course
 * @typedef {import("../../../runtime/bridge.js").SeenNote} SeenNote
 * @typedef {Course["eachRock"][number]} Act
 */

const ROWS_SHOWN = { wide: 7, narrow: 4 };

/** @param {{known: Solved}} props */
export function Seen({ known }) {
  return <Reply of={useAsk("lesson_cycles.course", {})}>{(course) => <Search known={known} course={course} />}</Reply>;
}

/** @param {{known: Solved, course: Course}} props */
function Search({ known, course }) {
  const { rows, repeat, lines } = course;
  const program = useProgram(known, course);
  const { rock, act, done, running } = program;
  const met = repeat !== null && rock === repeat.start + repeat.period && (act === "check" || act === "stop");
  const last = act === "begin" || act === "measure" ? rock - 1n : rock;
  const length = isNarrow.value ? ROWS_SHOWN.narrow : ROWS_SHOWN.wide;
  const recent = Array.from({ length }, (_, at) => last - BigInt(length - 1 - at));
  const listed = met ? [repeat.start, rock] : recent.filter((each) => each >= 0n);
  const asked = useAsk("lesson_cycles.notes", { rocks: listed, rows });
  const notes = asked.value ?? asked.previous ?? [];

  useAnnotation(
    (context, scene, layout) => {
      const note = notes.find((each) => each.rock === rocksLanded(scene.moment));
      if (note) paintKey(context, gridOfChamber(layout, note.height), { outline: !rows, rows }, depthsOf(note.top));
    },
    [notes],
  );

  return (
    <>
      <p>
        Before each rock, the program notes a <dfn>key</dfn>: the next shape, the next jet, and the outline of the
        tower's top. If that key is in the table <code>seen</code> already, all that followed it should now happen
        again. That is a <dfn>cycle</dfn>.
        {rows > 0 && ` On this pattern the outline won't do, so the key has the top ${rows} rows instead.`}
      </p>
      <div class="lesson-task card stack">
        <div class="row">
          <button type="button" class="primary" aria-disabled={done} onClick={() => done || program.nextLine()}>
            Run one line
          </button>
          <button type="button" aria-disabled={done} onClick={() => done || program.toggle()}>
            <Icon name={running ? "pause" : "play"} />
            {running ? "Pause" : "Run it all"}
          </button>
          <IconButton icon="last" label="Go to the program's end" aria-disabled={done} onClick={program.finish} />
          <IconButton icon="reset" label="Start again" onClick={program.reset} />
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
            {done && repeat && <Sliding {...{ known, repeat, rows }} depth={Math.max(...(notes.at(-1)?.top ?? [0]))} />}
          </div>
        </div>
        <Outcome tone={done && course.holds ? "good" : ""} quiet={running}>
          {caption(known, course, rock, act, done)}
        </Outcome>
      </div>
      {done && !course.holds && <Unsuited>{shortfall(course)}</Unsuited>}
    </>
  );
}

/** @type {(known: Solved, course: Course, rock: bigint, act: Act, done: boolean) => string} */
function caption({ chamber, pattern }, { repeat, holds, offered: [smallest] }, rock, act, done) {
  if (done && !repeat) return `No key has come round in ${plural(rock, "rock")}.`;
  if (repeat && rock === repeat.start + repeat.period && (act === "check" || done)) {
    const same = `The key is the same after ${plural(repeat.start, "rock")} and after ${brief(rock)}.`;
    if (!done) return `It is there! ${same}`;
    return `${same} ${holds ? "The rocks in between make one cycle." : "The program takes that for a cycle."}`;
  }
  const near = smallest?.repeat;
  if (act === "check" && near && rock === near.start + near.period) {
    return `Nearly: the shape and jet were the same after ${plural(near.start, "rock")}, but the top was not.`;
  }
  return {
    begin: `With only ${plural(chamber.parsedShapes.length, "shape")} and ${plural(pattern.length, "jet")}, a key may well come round. How soon?`,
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
          <td>
            {!rows && !met && isSecret(rock) ? (
              <Secret />
            ) : (
              <KeyTop top={top} rows={rows} width={known.chamber.width} />
            )}
          </td>
          <td>
            <Secret rock={rock}>{grouped(height)}</Secret>
          </td>
        </tr>
      ))}
    </tbody>
  </table>
);
