// Keeps the address and the page in step. An address has a link only while the page shows that link's input: an edit
// moves on to the bare address, so a reload keeps the edit and Back returns to the link.
import { effect, signal, untracked } from "@preact/signals";
import { readLink } from "./link.js";
import { loadInput, solved } from "./solver.js";
import { inputsGiven, recallPuzzle, restore, setInput, shareable } from "./state.js";

/** Whether the address has a link that is still being read. */
export const opening = signal(false);

/** What the page showed at each bare address in the history when it was left. */
const left = /** @type {Map<unknown, import("./state.js").Shareable>} */ (new Map());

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

function openLink() {
  [entry, linked] = [null, null];
  loadInput(async (signal) => {
    [reading, opening.value] = [signal, true];
    try {
      const shared = await readLink(location.hash, signal);
      linked = inputsGiven.peek() + 1;
      restore(shared, "link");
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
  if (entry) left.set(entry, shareable());
  if (location.hash) return openLink();
  arriveBare();
  const [before, saved] = [left.get(entry), recallPuzzle()];
  if (before) restore(before);
  else setInput(saved.input, saved.rules);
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
