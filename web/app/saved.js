// The inputs in the browser's storage. A tab has its "puzzle" and what it has "borrowed"; all tabs share the latest
// "puzzle" and the earlier ones, which are "kept".
/** @import { Borrowed, BuiltIn, Earlier, Inputs, Puzzle, Rules } from "./ownership.js" */
import { ownership } from "./ownership.js";

/** @typedef {typeof import("./storage.js").tabStore} Store */

/** @type {(stored: unknown) => stored is Rules} */
function isRules(stored) {
  const { width, left, gap, shapes } = Object(stored);
  return (
    [width, left, gap].every(Number.isInteger) &&
    Array.isArray(shapes) &&
    shapes.every((shape) => typeof shape === "string")
  );
}

/** @type {(stored: unknown) => stored is Earlier} */
function isPuzzle(stored) {
  const { input, rules } = Object(stored);
  return typeof input === "string" && isRules(rules);
}

/** @type {(stored: unknown) => stored is Borrowed} */
function isBorrowed(stored) {
  const { source, input, rules } = Object(stored);
  return typeof source === "string" && typeof input === "string" && (rules === undefined || isRules(rules));
}

/** @type {(store: Store) => Puzzle | undefined} */
const puzzleIn = (store) => [store.read("puzzle")].find(isPuzzle);

/** @type {(store: Store) => Earlier[]} */
const earlierIn = (store) => [store.read("kept")].flat().filter(isPuzzle);

/**
 * Opens one tab's inputs.
 * @param {{tab: Store, browser: Store}} stores
 * @param {BuiltIn} builtIn
 * @param {boolean} reloaded A fresh visit leaves behind what the tab had borrowed.
 */
export function openInputs({ tab, browser }, builtIn, reloaded) {
  /** While storage is denied or full, what it holds is behind what this tab knows. */
  let storing = true;

  /** The inputs with what other tabs have done since. @type {(inputs: Inputs) => Inputs} */
  const caughtUp = (inputs) =>
    storing ? { ...inputs, latest: puzzleIn(browser) ?? inputs.own, earlier: earlierIn(browser) } : inputs;

  /** Applies an action, and stores what comes of it. @type {(inputs: Inputs, action: (inputs: Inputs) => Inputs) => Inputs} */
  function after(inputs, action) {
    const before = caughtUp(inputs);
    const next = action(before);
    tab.write("puzzle", next.own);
    tab.write("borrowed", next.borrowed ?? undefined);
    if (!storing || next.earlier !== before.earlier || next.latest !== before.latest) {
      // If the earlier ones can't be stored, the latest stays too: it may be in no other place.
      storing = browser.write("kept", next.earlier, { orKeep: true }) && browser.write("puzzle", next.latest);
    }
    return next;
  }

  const own = puzzleIn(tab) ?? puzzleIn(browser) ?? builtIn.start;
  const borrowed = (reloaded && [tab.read("borrowed")].find(isBorrowed)) || null;
  // Version 1.0 gave each tab its own list of earlier inputs, and let the last tab write over the shared ones.
  const older = [...earlierIn(tab).reverse(), ...(tab.read("kept") ? [own] : [])];
  const first = after({ own, edited: false, borrowed, latest: own, earlier: [] }, (inputs) => ({
    ...inputs,
    earlier: older.reduce(ownership(builtIn).including, inputs.earlier),
  }));
  if (storing) tab.write("kept", undefined);
  return { first, after, caughtUp };
}
