// One rock's fall, or two side by side, a move at a time.
import { useEffect, useState } from "preact/hooks";
import { brief, grouped } from "../../app/format.js";
import { goToRock } from "../../app/state.js";
import { palette } from "../../app/theme.js";
import { paintTower } from "../../chamber/tower.js";
import { IconButton } from "../../ui/controls.jsx";
import { cellsOf } from "../../ui/pieces.js";
import { cellFor, Picture, surround } from "./pictures.jsx";

/**
 * @typedef {import("../../runtime/bridge.js").FallSide} Side
 * @typedef {import("../../runtime/bridge.js").FallMove} Step
 * @typedef {import("./pictures.jsx").Cell} Cell
 * @typedef {{side: Side, title: string, tone: string}} TitledFall
 * @typedef {{made?: number, onMade?: (made: number) => void}} Controlled With `made`, the caller holds the moves shown.
 */

const MOVE_MS = 320;
const MOST_JETS = 14;

/**
 * The latest of a side's first `made` moves; none before the first.
 * @type {(side: Side, made: number) => Step | undefined}
 */
const latestMove = ({ moves }, made) => moves[Math.min(made, moves.length) - 1];

/**
 * Where a side's rock is after some moves.
 * @param {Side} side
 * @param {number} made
 * @returns {Cell}
 */
function placeOf(side, made) {
  const move = latestMove(side, made);
  return move ? [move.x, move.y] : side.appears;
}

/** @param {Step | undefined} move */
function inWords(move) {
  if (!move) return "Appears";
  if (move.kind === "fall") return "Falls";
  if (move.kind === "rest") return `Rests in column ${move.x}`;
  const jet = move.lineBreak ? "Line break" : `Jet ${grouped(move.jet + 1)}`;
  if (!move.way) return `${jet}: idle`;
  return `${jet}: ${move.kind === "blocked" ? "blocked" : move.way === "<" ? "left" : "right"}`;
}

/**
 * The jets that the rock meets. Blocked ones are red, as on the chamber's tape.
 * @param {{moves: Step[], made: number}} props
 */
function Jets({ moves, made }) {
  const pushes = moves.map((move, at) => ({ ...move, at })).filter(({ kind }) => kind === "push" || kind === "blocked");
  const latest = pushes.findLastIndex(({ at }) => at < made);
  const first = Math.max(0, latest - MOST_JETS + 1);
  return (
    <div class="debug-jets" aria-hidden="true">
      {pushes.slice(first, first + MOST_JETS).map(({ at, kind, way, lineBreak }) => (
        <span key={at} data-kind={lineBreak ? "break" : kind} data-met={at < made}>
          {lineBreak ? "\\n" : way}
        </span>
      ))}
    </div>
  );
}

/** @param {{fall: TitledFall, other?: Side, cell: number, made: number}} props */
function Fall({ fall: { side, title, tone }, other, cell, made }) {
  const { stretch, parsedShapes, shape, moves } = side;
  const rests = made >= moves.length;
  const [x, y] = placeOf(side, made);
  const words = inWords(latestMove(side, made));

  /** @param {import("./pictures.jsx").Pen} pen */
  function draw(pen) {
    const { ink } = palette.value;
    const parsed = parsedShapes[shape];
    if (!parsed) return;
    const path = Array.from({ length: Math.min(made, moves.length) + 1 }, (_, at) => placeOf(side, at));
    const middles = path.map(([left, low]) => /** @type {Cell} */ ([left + parsed.width / 2, low + parsed.height / 2]));
    pen.trail(middles);
    const alone = { ...stretch, parsedShapes, age: new Int32Array(), plain: new Uint32Array() };
    paintTower(pen.context, alone, { cell, well: false, falling: { shape, x, y, ring: ink } });
    if (!rests) return;
    pen.cross(side.erased);
    const otherParsed = other?.parsedShapes[other.shape];
    if (!other || !otherParsed) return;
    const [left, low] = placeOf(other, other.moves.length);
    const lift = stretch.rows - other.stretch.rows;
    const cells = cellsOf(otherParsed).map(([dx, dy]) => /** @type {Cell} */ ([left + dx, low + lift + dy]));
    if (left !== x || low + lift !== y || String(otherParsed.rows) !== String(parsed.rows)) surround(pen, cells, ink);
  }

  const label = `${title}: rock ${brief(side.rock)}. ${words}.`;
  return (
    <Picture title={title} tone={tone} label={label} stretch={stretch} cell={cell} draw={draw}>
      <Jets moves={moves} made={made} />
      <div class="debug-caption">{words}</div>
    </Picture>
  );
}

/**
 * Opens on the rocks at rest. The second fall also shows, in dashes, where the first one's rock lands.
 * @param {{falls: [TitledFall] | [TitledFall, TitledFall]} & Controlled} props
 */
export function Replay({ falls, made: given, onMade }) {
  const [{ side: truth }] = falls;
  const last = Math.max(...falls.map(({ side }) => side.moves.length));
  const [own, setOwn] = useState(/** @type {number | null} */ (null));
  const [playing, setPlaying] = useState(false);
  const made = Math.min(given ?? own ?? last, last);
  const choose = (/** @type {number} */ count) => {
    setOwn(count);
    onMade?.(count);
  };
  const cell = cellFor(falls.map(({ side }) => side.stretch));

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => (made < last ? choose(made + 1) : setPlaying(false)), MOVE_MS);
    return () => clearTimeout(timer);
  }, [playing, made, last]);

  function toggle() {
    if (made === last) choose(0);
    setPlaying(!playing);
  }

  return (
    <div class="debug-replay">
      <div class="debug-pair">
        {falls.map((fall, at) => (
          <Fall key={fall.title} fall={fall} other={at ? truth : undefined} cell={cell} made={made} />
        ))}
      </div>
      <div class="debug-transport">
        <IconButton icon={playing ? "pause" : "play"} label={playing ? "Pause this fall" : "Replay"} onClick={toggle} />
        <input
          type="range"
          aria-label={`Moves of rock ${brief(truth.rock)}`}
          aria-valuetext={falls.map(({ side, title }) => `${title}: ${inWords(latestMove(side, made))}`).join(". ")}
          min={0}
          max={last}
          value={made}
          onInput={({ currentTarget }) => {
            setPlaying(false);
            choose(currentTarget.valueAsNumber);
          }}
        />
      </div>
    </div>
  );
}

/** @param {{departure: import("../../runtime/bridge.js").FallPair, title?: string} & Controlled} props */
export function DepartureReplay({
  departure: { true: truth, mistaken, summary },
  title = "With the mistake",
  ...controlled
}) {
  // Along a false cycle both rocks are true, and the mistake is to expect the second to copy the first.
  /** @type {[TitledFall, TitledFall]} */
  const falls =
    truth.rock === mistaken.rock
      ? [
          { side: truth, tone: "good", title: "True" },
          { side: mistaken, tone: "bad", title },
        ]
      : [
          { side: mistaken, tone: "", title: `Rock ${brief(mistaken.rock)}` },
          { side: truth, tone: "bad", title: `Rock ${brief(truth.rock)}` },
        ];
  return <Replay key={summary} falls={falls} {...controlled} />;
}

/** @param {{rock: bigint}} props */
export const ShowInChamber = ({ rock }) => (
  <button type="button" class="link" onClick={() => goToRock(rock)}>
    Show rock {brief(rock)} in the chamber
  </button>
);
