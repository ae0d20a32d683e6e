// The figures that step 5's terms are worked out from.
/** @import { CycleData as Cycle } from "../../../runtime/bridge.js" */
import { useAsk } from "../../../app/asking.js";
import { grouped, plural } from "../../../app/format.js";
import { Secret } from "../../../ui/spoilers.jsx";

const HEIGHTS_SHOWN = 16n;

/**
 * The heights that the program kept: all of a short cycle's, or else its ends and those around the remainder's.
 * @param {{cycle: Cycle, rest: bigint | null}} props
 */
export function Heights({ cycle: { start, period }, rest }) {
  const all = period < HEIGHTS_SHOWN ? Array.from({ length: Number(period) }, (_, at) => BigInt(at)) : [];
  const inside = rest === null ? [] : all.length ? all : [-2n, -1n, 0n, 1n, 2n].map((off) => rest + off);
  const rocks = [0n, ...inside.filter((at) => at > 0n && at < period), period].map((at) => start + at);
  const asked = useAsk("lesson_cycles.notes", { rocks, rows: 1 });
  const notes = asked.value ?? asked.previous ?? [];
  if (rest === null) {
    return (
      <p class="muted" data-testid="moments">
        The cycle runs from{" "}
        {notes.map(({ rock, height }, at) => (
          <span key={rock}>
            {at > 0 && " to "}
            <b>{plural(rock, "rock")}</b> (height{" "}
            <b>
              <Secret rock={rock}>{grouped(height)}</Secret>
            </b>
            )
          </span>
        ))}
        .
      </p>
    );
  }
  return (
    <dl class="lesson-heights" aria-label="The heights in the first cycle">
      <div>
        <dt>Rocks</dt>
        <dd>Height</dd>
      </div>
      {notes.map(({ rock, height }) => (
        <div key={rock}>
          <dt>{grouped(rock)}</dt>
          <dd>
            <Secret rock={rock}>{grouped(height)}</Secret>
          </dd>
        </div>
      ))}
    </dl>
  );
}
