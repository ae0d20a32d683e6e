// The rocks with a chosen rock's shape and outline, and how far apart they come.
import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useAsk } from "../../app/asking.js";
import { brief, grouped, plural } from "../../app/format.js";
import { TableHead } from "../../ui/controls.jsx";
import { Progress, Reply } from "../../ui/feedback.jsx";
import { RockLink, ShapeIcon } from "../../ui/rocks.jsx";
import { isSecret, Secret } from "../../ui/spoilers.jsx";
import { choicePerInput } from "../choices.js";
import { Outline } from "./outline.jsx";

/**
 * @typedef {import("../../runtime/bridge.js").Alike} Alike
 * @typedef {import("../../runtime/bridge.js").Solved} Solved
 */

const AT_FIRST = 6;
const AT_MOST = 600;

/** The rock whose list was made longer, and to how many. */
const longer = choicePerInput({ rock: 0n, most: AT_FIRST });

/** @param {{rock: bigint, known: Solved, reveals: boolean}} props */
export function Lookalikes({ rock, known, reveals }) {
  const most = longer.value.rock === rock ? longer.value.most : AT_FIRST;
  const alike = useAsk("tables.lookalikes", { rock, most });
  const value = alike.value ?? alike.previous;
  const heading = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  useEffect(() => {
    if (reveals) heading.current?.scrollIntoView({ block: "nearest" });
  }, [Boolean(value)]);

  return (
    <section class="stack card" data-testid="lookalikes">
      <h3>Rocks like rock {brief(rock)}</h3>
      {alike.pending && typeof alike.progress === "number" && (
        <Progress label="Comparing outlines…" share={alike.progress} />
      )}
      {(value || typeof alike.progress !== "number") && (
        <Reply of={{ ...alike, value }}>
          {(found) => {
            const parsed = known.chamber.parsedShapes[found.entry.shape];
            return (
              <>
                <div class="row small lookalikes-model">
                  {parsed && <ShapeIcon parsed={parsed} index={found.entry.shape} />}
                  <Outline rock={rock} outline={found.entry.outline} />
                </div>
                <p ref={heading} role="status" class="lookalikes-summary">
                  {summary(found, known)}
                </p>
                <List alike={found} />
                {most < AT_MOST && found.listed.length < (found.total ?? Number.POSITIVE_INFINITY) && (
                  <div>
                    <button
                      type="button"
                      onClick={() => {
                        longer.value = { rock, most: most * 10 };
                      }}
                    >
                      List more
                    </button>
                  </div>
                )}
              </>
            );
          }}
        </Reply>
      )}
    </section>
  );
}

/** @type {(alike: Alike, known: Solved) => string} */
function summary({ total, intervals }, { cycle, last }) {
  const subject = "This shape and outline";
  if (total !== null) {
    const times = total === 1 ? "only once" : `${grouped(total)} times`;
    return cycle
      ? `${subject} come ${times}, however many rocks fall. A solver that waits for them to recur finds no true cycle.`
      : `${subject} come ${times} in the ${plural(last, "rock")} that were dropped. Later rocks are not known.`;
  }
  const [least = 0, greatest = least] = [intervals[0], intervals.at(-1)];
  if (intervals.length === 1) return `${subject} recur for ever: in the long run, every ${plural(least, "rock")}.`;
  const range = `${grouped(least)} to ${grouped(greatest)} rocks`;
  return `${subject} recur for ever, at uneven intervals of ${range}: a repeated outline is not yet a cycle.`;
}

/** @param {{alike: Alike}} props */
function List({ alike: { entry, listed, total } }) {
  const skip = (
    <tr class="lookalikes-skip">
      <td colSpan={5}>⋮</td>
    </tr>
  );
  return (
    <div class="scroll">
      <table aria-label="Rocks with the same shape and outline">
        <TableHead names={["Rock", "Rocks later", "Rows higher", "Height", "Next jet index"]} />
        <tbody>
          {listed.map(({ place, rock, interval, height, nextJet }, index) => (
            <Fragment key={String(rock)}>
              {place > (listed[index - 1]?.place ?? 0n) + 1n && skip}
              <tr class={rock === entry.rock ? "chosen" : ""}>
                <th scope="row">
                  <RockLink rock={rock} />
                </th>
                <td>{interval && `+${brief(interval.rocks)}`}</td>
                <td>
                  {interval && (
                    <Secret rock={isSecret(rock) ? rock : rock - interval.rocks}>+{brief(interval.rows)}</Secret>
                  )}
                </td>
                <td>
                  <Secret rock={rock}>{brief(height)}</Secret>
                </td>
                <td>{grouped(nextJet)}</td>
              </tr>
            </Fragment>
          ))}
          {(total === null || (listed.at(-1)?.place ?? 0n) + 1n < total) && skip}
        </tbody>
      </table>
    </div>
  );
}
