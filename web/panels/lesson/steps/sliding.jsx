// The two moments of a repeat, sliding onto each other.

import { useEffect, useRef } from "preact/hooks";
import { useAsk } from "../../../app/asking.js";
import { brief, plural } from "../../../app/format.js";
import { reveal } from "../../../app/theme.js";
import { eased, useDelay, useShare } from "../motion.js";
import { fitted, paintKey, TopPicture } from "../pictures.jsx";
import "./sliding.css";

const FEWEST_ROWS = 7;
const MOST_ROWS = 16;
const PAUSE_MS = 900;

/**
 * @param {{known: import("../../../runtime/bridge.js").Solved, rows: number, depth: number,
 *   repeat: import("../../../runtime/bridge.js").CycleData}} props
 */
export function Sliding({ known, repeat: { start, period }, rows, depth }) {
  const below = Math.max(rows || Math.min(depth, MOST_ROWS), FEWEST_ROWS) + 1;
  const tops = useAsk("lesson_cycles.tops", { start, period, rows: below }).value;
  const [share, play, setShare] = useShare(1.6);
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => void (tops && reveal(box.current, "nearest")), [tops]);
  useDelay(tops && share === 0 ? PAUSE_MS : null, play, []);
  const size = fitted(known.chamber.width, below + 1, 8, 9.5);
  return (
    <div ref={box} class="lesson-sliding" style={{ "--share": eased(share) }} data-testid="sliding">
      {tops?.map((top) => (
        <TopPicture
          key={top.rock}
          label={`The top of the tower after ${plural(top.rock, "rock")}`}
          {...{ top, below, above: 1, ...size }}
          mark={(context, grid) => paintKey(context, grid, { outline: !rows, rows }, top.columns)}
        />
      ))}
      <div class="small muted">
        <span>After {brief(start)}</span>
        <input
          type="range"
          aria-label="Slide the two moments together"
          value={Math.round(100 * share)}
          step={5}
          onInput={({ currentTarget }) => setShare(Math.max(currentTarget.valueAsNumber / 100, Number.EPSILON))}
        />
        <span>After {brief(start + period)}</span>
      </div>
    </div>
  );
}
