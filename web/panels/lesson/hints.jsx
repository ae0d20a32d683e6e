// Hints for part 2, from a nudge to the method. None depends on the input, so none can give its answer away.
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../app/numbers.js";
import { openLesson } from "../../app/state.js";
import { storedSignal } from "../../app/storage.js";
import "./hints.css";

const HINTS = [
  {
    about: "Is my program too slow?",
    says: "Making it faster won't help. A trillion rocks are too many to drop one by one, so look for a way to know the height without dropping most of them.",
    step: 2,
    leads: "See how long it would take",
  },
  {
    about: "Where do I look?",
    says: "The shapes go round and round, and so do the jets. Nothing is random. Print a tall piece of your tower and scroll through it. Does any of it look familiar?",
    step: 1,
    leads: "Watch the shapes and jets go round",
  },
  {
    about: "Why would it repeat?",
    says: "Only three things decide where a rock lands: its shape, the next jet, and the top of the tower. If all three are ever as they were before, everything after that happens again too.",
    step: 3,
    leads: "Try changing each of them",
  },
  {
    about: "How can a program notice?",
    says: "Before each rock, put those three things together as a key. For the top, use each column's height above the lowest column. Keep the keys in a dictionary, each with the number of rocks so far. When a key is already there, you have found a cycle. If none ever is, use the top 30 rows in place of the columns.",
    step: 4,
    leads: "Watch the dictionary fill",
  },
  {
    about: "What do I do with a cycle?",
    says: "Every cycle takes the same number of rocks and adds the same number of rows. Add up the rows from before the first cycle, from as many whole cycles as fit, and from the rocks left over. The leftover rocks add as much as that many do at the start of any cycle.",
    step: 5,
    leads: "Work through the sum",
  },
  {
    about: "Why does it work only on the example?",
    says: "The example is forgiving. Counted from its cycle's first rock it has no rocks left over, and even a key that ignores the tower finds the true cycle. Check your leftover rocks, and put more of the tower in your key.",
    step: 6,
    leads: "See a small key get fooled",
  },
];

const taken = storedSignal("hints", 0, { tabOnly: true });

export function Hints() {
  const count = clamp(Math.trunc(taken.value), 0, HINTS.length);
  const [next, title] = [HINTS[count], useId()];
  const [list, asked] = [useRef(/** @type {HTMLOListElement | null} */ (null)), useRef(false)];
  useLayoutEffect(() => {
    if (asked.current) list.current?.querySelector("li:last-child")?.querySelector("p")?.focus();
  }, [count]);

  /** @param {number} hints */
  function take(hints) {
    asked.current = true;
    taken.value = hints;
  }

  return (
    <section class="hints stack" aria-labelledby={title} data-testid="hints">
      <h3 id={title}>Hints for part 2</h3>
      {count === 0 ? (
        <p class="muted">Each hint says a little more than the one before. None gives the answer.</p>
      ) : (
        <ol ref={list}>
          {HINTS.slice(0, count).map(({ about, says, step, leads }) => (
            <li key={step}>
              <p tabIndex={-1}>
                <strong>{about}</strong> {says}
              </p>
              <button type="button" class="link small" onClick={() => openLesson(step)}>
                {leads} (lesson, step {step})
              </button>
            </li>
          ))}
        </ol>
      )}
      <div class="row">
        <button type="button" onClick={() => take(next ? count + 1 : 0)}>
          {next ? `Show hint ${count + 1} of ${HINTS.length}` : "Hide the hints"}
        </button>
        {next && <span class="small muted">{next.about}</span>}
      </div>
    </section>
  );
}
