// A height as lead-in + whole cycles + remainder. Each term goes to where it ends in the tower.
import { signal } from "@preact/signals";
import { useAsk } from "../app/asking.js";
import { brief, grouped, plural } from "../app/format.js";
import { solved } from "../app/outcome.js";
import { goToRock } from "../app/state.js";
import { CountField } from "../ui/count.jsx";
import { FieldError } from "../ui/feedback.jsx";
import { isSecret } from "../ui/spoilers.jsx";
import { Height } from "./answers.jsx";
import "./sum.css";

/** @typedef {import("../runtime/bridge.js").Answer} Answer */

const otherCount = signal(/** @type {bigint | undefined} */ (undefined));

/** Whose sum is shown: part 1, part 2 or the other count. */
const explained = signal(1);

/** @param {bigint} [count] */
function setOtherCount(count) {
  otherCount.value = count;
  explained.value = count === undefined ? Math.min(explained.value, 1) : 2;
}

/** The sum behind an answer, and the height after any other number of rocks. */
export function Working() {
  const rocks = otherCount.value;
  const other = useAsk("solving.answer", rocks === undefined ? null : { rocks });
  const names = ["Part 1", "Part 2", ...(rocks === undefined ? [] : ["Your count"])];
  return (
    <section class="working" aria-label="The sum">
      <div class="working-head">
        <h2 class="eyebrow">How it adds up</h2>
        <div class="choices">
          {names.map((name, index) => (
            <button
              key={name}
              type="button"
              aria-label={`Sum for ${name.toLowerCase()}`}
              aria-pressed={explained.value === index}
              onClick={() => {
                explained.value = index;
              }}
            >
              {name}
            </button>
          ))}
        </div>
      </div>
      <Sum answer={solved.value?.parts[explained.value] ?? other.value} />
      <div class="other">
        <CountField
          label="Any other number of rocks"
          placeholder="e.g. 10^100"
          onCount={setOtherCount}
          onEdit={() => setOtherCount()}
        />
        {rocks !== undefined && <Height answer={other.value} name="your count" id="other" />}
        <FieldError message={other.error} />
      </div>
    </section>
  );
}

/** @param {{answer?: Answer}} props */
function Sum({ answer }) {
  const cycle = solved.value?.cycle;
  const aside = (/** @type {string} */ words) => (
    <p class="sum aside" data-testid="sum">
      {words}
    </p>
  );
  if (!answer) return aside("The rocks before the cycle + whole cycles + the rocks left over.");
  const { rocks, height, terms } = answer;
  if (height === null) return aside("Without a proved cycle, there is nothing to add up.");
  if (isSecret(rocks)) return aside("No spoilers is on, and the sum would give the answer away.");
  if (!terms || !cycle) return aside(`No cycle is needed: ${plural(rocks, "rock")}, dropped one by one.`);

  return (
    <div class="sum" data-testid="sum">
      <Term
        rock={cycle.start}
        name="Lead-in"
        rocks={`${plural(cycle.start, "rock")} before the cycle`}
        rows={grouped(terms.leadIn)}
      />
      <span class="sign">+</span>
      <Term
        rock={rocks - terms.remainderRocks}
        name="Whole cycles"
        rocks={`${plural(cycle.period, "rock")} each`}
        rows={`${grouped(terms.cycles)} × ${grouped(terms.gain)}`}
      />
      <span class="sign">+</span>
      <Term
        rock={rocks}
        name="Remainder"
        rocks={`${plural(terms.remainderRocks, "rock")} more`}
        rows={grouped(terms.remainder)}
      />
      <span class="total">
        <span class="sign">=</span>
        <Digits text={grouped(height)} />
      </span>
    </div>
  );
}

/** @param {{rock: bigint, name: string, rocks: string, rows: string}} props */
const Term = ({ rock, name, rocks, rows }) => (
  <button type="button" class="term" title={`Go to its end, rock ${brief(rock)}`} onClick={() => goToRock(rock)}>
    <Digits text={rows} />
    <span class="term-name">{name}</span>
    <span class="term-rocks">{rocks}</span>
  </button>
);

/**
 * Long numbers break only at their commas.
 * @param {{text: string}} props
 */
const Digits = ({ text }) => (
  <span class="number">
    {text.split(/(?<=,)/).flatMap((group) => (text.length > 30 ? [group, <wbr key={null} />] : group))}
  </span>
);
