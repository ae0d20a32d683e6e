// Whose input it is, decided by what the user did and never by what a text looks like. They edit what is on show,
// replace it with something of their own, or borrow one that is not theirs. Pure: saved.js stores it.

/**
 * @typedef {import("../runtime/bridge.js").RulesData} Rules
 * @typedef {{input: string, rules: Rules}} Puzzle
 * @typedef {"example" | "gallery" | "lesson" | "link"} Source
 * @typedef {{source: Source, input: string, rules?: Rules}} Borrowed With no rules, it is shown under the user's own.
 * @typedef {Puzzle & {source?: Source}} Earlier With a source, it is a borrowed one that the user changed.
 *
 * @typedef {object} Inputs The first three belong to one tab, and the last two to all.
 * @property {Puzzle} own
 * @property {boolean} edited Whether `own` has been edited since it was given whole.
 * @property {Borrowed | null} borrowed On show in front of `own`, which it never changes.
 * @property {Puzzle} latest The last `own` of any tab, with which a new tab opens.
 * @property {Earlier[]} earlier Latest first.
 *
 * @typedef {{start: Puzzle, examples: string[]}} BuiltIn What the page has anyway. `start` has the puzzle's rules.
 */

export const MOST_EARLIER = 100;
export const MOST_CHANGED = 8;
/** Any more, and storage might have no room left for the input on show. */
export const MOST_CHARACTERS = 1_200_000;

/** @type {(one: Rules, other: Rules) => boolean} */
export const sameRules = (one, other) =>
  one.width === other.width &&
  one.left === other.left &&
  one.gap === other.gap &&
  one.shapes.join() === other.shapes.join();

/** @type {(one: Puzzle, other: Puzzle) => boolean} */
export const samePuzzle = (one, other) => one.input.trim() === other.input.trim() && sameRules(one.rules, other.rules);

/** What the page shows and answers. @type {(inputs: Inputs) => Puzzle} */
export const onShow = ({ own, borrowed }) => ({
  input: (borrowed ?? own).input,
  rules: borrowed?.rules ?? own.rules,
});

/** @type {(list: Earlier[], puzzle: Puzzle) => Earlier[]} */
const without = (list, puzzle) => list.filter((other) => !samePuzzle(other, puzzle));

/** The latest that fit. Changed copies come last, so they can never push out one of the user's own. */
function fitting(/** @type {Earlier[]} */ list) {
  const changed = list.filter(({ source }) => source).slice(0, MOST_CHANGED);
  let room = MOST_CHARACTERS;
  return [...list.filter(({ source }) => !source).slice(0, MOST_EARLIER), ...changed].filter(({ input }, index) => {
    if (index && input.length > room) return false;
    room -= input.length;
    return true;
  });
}

/** The actions, each from one `Inputs` to the next, and what can be asked of one. @param {BuiltIn} builtIn */
export function ownership({ start, examples }) {
  /** Whether a text is the user's work: no example, and not a stray key or a stray paste with no jets in it. */
  const isWork = (/** @type {string} */ input) => /[<>][^<>]*[<>]/.test(input) && !examples.includes(input.trim());

  /** Whether a puzzle has a text or rules that could not be had from another, or from the page. */
  const adds = (/** @type {Puzzle} */ { input, rules }, other = start) =>
    (isWork(input) && input.trim() !== other.input.trim()) ||
    !(sameRules(rules, start.rules) || sameRules(rules, other.rules));

  /** @type {(list: Earlier[], puzzle: Earlier) => Earlier[]} */
  const keeping = (list, puzzle) => (adds(puzzle) ? fitting([puzzle, ...without(list, puzzle)]) : list);

  /** Like `keeping`, but one that is there stays in its place. @type {(list: Earlier[], puzzle: Puzzle) => Earlier[]} */
  const including = (list, puzzle) =>
    list.some((other) => !other.source && samePuzzle(other, puzzle)) ? list : keeping(list, puzzle);

  /**
   * Makes a puzzle this tab's own and the latest. The latest of another tab is kept, not written over.
   * @type {(inputs: Inputs, own: Puzzle, earlier: Earlier[]) => Inputs}
   */
  function owning(inputs, own, earlier) {
    const foreign = !samePuzzle(inputs.latest, inputs.own);
    return { ...inputs, own, latest: own, earlier: foreign ? including(earlier, inputs.latest) : earlier };
  }

  /**
   * A change to what is on show. The first to something of the user's keeps it as it was given.
   * @type {(inputs: Inputs, change: {input: string} | {rules: Rules}) => Inputs}
   */
  function edit(inputs, change) {
    const { own, edited, borrowed, earlier } = inputs;
    if (!borrowed || ("rules" in change && !borrowed.rules)) {
      return { ...owning(inputs, { ...own, ...change }, edited ? earlier : keeping(earlier, own)), edited: true };
    }
    const next = { ...inputs, borrowed: { ...borrowed, ...change } };
    const others = earlier.filter((other) => !(other.source && samePuzzle(other, onShow(inputs))));
    const copy = { ...onShow(next), source: borrowed.source };
    return { ...next, earlier: others.some((other) => samePuzzle(other, copy)) ? others : keeping(others, copy) };
  }

  /**
   * Something whole of the user's own. What it lacks comes from their own too, never from what was borrowed.
   * @type {(inputs: Inputs, given: Partial<Puzzle>) => Inputs}
   */
  function replace(inputs, given) {
    const own = { ...inputs.own, ...given };
    const next = owning(inputs, own, keeping(inputs.earlier, inputs.own));
    return { ...next, edited: false, borrowed: null, earlier: without(next.earlier, own) };
  }

  /** @type {(inputs: Inputs, borrowed: Borrowed | null) => Inputs} Null gives it back. */
  const borrow = (inputs, borrowed) => ({ ...inputs, borrowed });

  /** Puts the puzzle's rules on show, and keeps those that were. @type {(inputs: Inputs) => Inputs} */
  function resetRules(inputs) {
    const { borrowed } = inputs;
    const { rules } = start;
    return borrowed?.rules
      ? borrow(inputs, { ...borrowed, rules })
      : borrow(replace(inputs, { rules }), inputs.borrowed);
  }

  /** The earlier inputs that are not on hand anyway. @type {(inputs: Inputs) => Earlier[]} */
  const earlierInputs = (inputs) =>
    inputs.earlier.filter((puzzle) => adds(puzzle, inputs.own) && !samePuzzle(puzzle, onShow(inputs)));

  /**
   * Where "back" leads: from a borrowed input to the user's own, and from there round all their earlier ones.
   * @type {(inputs: Inputs) => Puzzle | undefined}
   */
  function wayBack(inputs) {
    const { own, borrowed, earlier } = inputs;
    if (borrowed && adds(own) && !samePuzzle(own, onShow(inputs))) return own;
    const at = earlier.findIndex((puzzle) => samePuzzle(puzzle, own));
    const theirs = earlierInputs(inputs).filter(({ source }) => !source);
    return theirs.find((puzzle) => earlier.indexOf(puzzle) > at) ?? theirs[0];
  }

  /** Brings an earlier input back. The list keeps its order. @type {(inputs: Inputs, puzzle: Earlier) => Inputs} */
  function bringBack(inputs, { input, rules, source }) {
    if (source) return borrow(inputs, { source, input, rules });
    const own = { input, rules };
    const earlier = samePuzzle(own, inputs.own) ? inputs.earlier : including(inputs.earlier, inputs.own);
    return { ...owning(inputs, own, earlier), edited: false, borrowed: null };
  }

  /** The one way to lose an input. @type {(inputs: Inputs, puzzle: Puzzle) => Inputs} */
  function forget(inputs, puzzle) {
    const unless = (/** @type {Puzzle} */ held) => (samePuzzle(held, puzzle) ? start : held);
    const own = unless(inputs.own);
    return { ...inputs, own, latest: unless(inputs.latest), earlier: without(inputs.earlier, puzzle) };
  }

  return { edit, replace, borrow, resetRules, bringBack, forget, earlierInputs, wayBack, including };
}
