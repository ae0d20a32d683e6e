// Keeps the address and the page in step. An address has a link only while the page shows that link's input: an edit
// moves on to the bare address, so a reload keeps the edit and Back returns to the link.
import { batch, effect, signal, untracked } from "@preact/signals";
import { borrow, borrowedFrom, bringBack } from "./inputs.js";
import { readLink, restoreView, shareable, showLink } from "./link.js";
import { solved } from "./outcome.js";
import { loadInput } from "./search.js";
import { inputs, inputsGiven, OPENING, openLesson, PUZZLE_RULES } from "./state.js";
import { lessonStepIn } from "./texts.js";

/** Whether the address has a link that is still being read. */
export const opening = signal(false);

const leaving = () => ({ ...shareable(), source: borrowedFrom.peek() ?? undefined });

/** What the page showed at each bare address in the history when it was left. */
const left = /** @type {Map<unknown, ReturnType<typeof leaving>>} */ (new Map());

/** The key of the current history entry, if its address is bare. @type {unknown} */
let entry = null;

/** The count of inputs given at which the address's link was true; null if it has not opened. */
let linked = /** @type {number | null} */ (null);

/**
 * The page's address, without a query: that is the visitor's own and might identify them.
 * @param {string} fragment
 */
export const addressWith = (fragment) => location.origin + location.pathname + fragment;

/** @param {"pushState" | "replaceState"} how */
function goBare(how) {
  entry = Math.random();
  history[how]({ entry }, "", location.pathname + location.search);
}

/**
 * Puts the link for the current input in the address.
 * @param {string} fragment
 */
export function showInAddress(fragment) {
  [entry, linked] = [null, inputsGiven.peek()];
  history.replaceState(null, "", fragment);
}

let reading = /** @type {AbortSignal | null} */ (null);

/** Opens the lesson on its own pattern, as its short address does. @param {number} step */
export function openLessonAt(step) {
  batch(() => {
    borrow("lesson", { input: OPENING.lesson, rules: PUZZLE_RULES });
    openLesson(step);
  });
}

function openLink() {
  const step = lessonStepIn(location.hash);
  if (step) {
    // The address must not go on naming this step once the visitor has left it.
    goBare("replaceState");
    return openLessonAt(step);
  }
  [entry, linked] = [null, null];
  loadInput(async (signal) => {
    [reading, opening.value] = [signal, true];
    try {
      const shared = await readLink(location.hash, signal);
      linked = inputsGiven.peek() + 1;
      showLink(shared);
    } finally {
      if (reading === signal) opening.value = false;
    }
  });
}

function arriveBare() {
  entry = history.state?.entry;
  if (!entry) goBare("replaceState");
}

function travel() {
  if (entry) left.set(entry, leaving());
  if (location.hash) return openLink();
  arriveBare();
  const before = left.get(entry);
  batch(() => {
    bringBack(before ?? inputs.peek().own);
    if (before) restoreView(before);
  });
}

/** Opens the address's link, if it has one, and follows Back, Forward and edits from now on. */
export function followAddress() {
  if (location.hash) openLink();
  else arriveBare();
  addEventListener("popstate", travel);

  let given = inputsGiven.peek();
  effect(() => {
    // The answers count too: after a broken link, the user may go on with the text that was there.
    const movedOn = inputsGiven.value !== given || solved.value !== null;
    given = inputsGiven.value;
    if (movedOn && location.hash && linked !== given) untracked(() => goBare("pushState"));
  });
}
