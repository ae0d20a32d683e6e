// Which pattern the lesson is on: its own, which it borrows, or the one that the visitor came with.
import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { opening } from "../../app/address.js";
import { borrow, borrowedFrom, giveBack } from "../../app/inputs.js";
import { inputs, isPuzzle, OPENING, PUZZLE_RULES, state } from "../../app/state.js";
import { storedSignal } from "../../app/storage.js";

export const onLessonsPattern = computed(() => state.input.value === OPENING.lesson && isPuzzle.value);

/** The loan that the lesson's took the place of, such as a link's. */
export const displaced = signal(/** @type {typeof inputs.value.borrowed} */ (null));

/** Whether the visitor last had the lesson on a pattern of their own. */
const wasOnOwn = storedSignal("lessonOnOwn", false, { tabOnly: true });

/** Whether the input on show came with a link to the lesson, which is still in the address. */
export const isLinked = () => borrowedFrom.peek() === "link" && location.hash.startsWith("#v2");

export function takeLessonsPattern() {
  if (borrowedFrom.peek() !== "lesson") displaced.value = inputs.peek().borrowed;
  borrow("lesson", { input: OPENING.lesson, rules: PUZZLE_RULES });
}

export function takeOwnPattern() {
  const loan = displaced.peek();
  displaced.value = null;
  if (borrowedFrom.peek() !== "lesson") return;
  if (loan) borrow(loan.source, loan);
  else giveBack("lesson");
}

/** Has the lesson's pattern on show while the component is on the page, unless the visitor has chosen another. */
export function useLoan() {
  useLayoutEffect(() => {
    const linked = opening.peek() || isLinked();
    if (!linked && !wasOnOwn.peek() && borrowedFrom.peek() !== "lesson") takeLessonsPattern();
    const stop = borrowedFrom.subscribe((source) => {
      wasOnOwn.value = source !== "lesson" && source !== "link";
    });
    return () => {
      stop();
      takeOwnPattern();
    };
  }, []);
}
