// What a pasted text is meant as. This only decides who gets it: Python reads it, and says what is wrong with it.

/** A pattern may come with a title, or between the fences of a code block. */
const MOST_OTHER_LINES = 3;

/** Whether a line starts as jets do, and four fifths of it are: `<<><x>><<><>` is one, `>>>f(1)` is not. */
const isJets = (/** @type {string} */ line) =>
  /^[<>]/.test(line) && line.replace(/[<>]/g, "").length <= line.length / 5;

/**
 * Whether a text is meant as a pattern, readable or not. A log with `>>>` prompts is not, nor is code with jets in it.
 * @param {string} text
 */
export function isPattern(text) {
  // Any spelling of a jet counts, such as `&lt;`, and spaces, commas and quotes do not.
  const lines = (text.match(/\S.*/g) ?? []).map((line) =>
    line.replace(/&[lg]t;|[＜＞]/g, "<").replace(/[\s,"'`‘’“”]/g, ""),
  );
  const jets = lines.filter(isJets);
  const others = lines.length - jets.length;
  return others <= MOST_OTHER_LINES && jets.some((line) => line !== ">>>" || !others);
}

/**
 * Whether a text is meant as a link, such as `…/#v1AbC`. Jets with an address in their title are still jets.
 * @param {string} text
 */
export const isLink = (text) => /#v\d[\dA-Za-z]/.test(text) && !/[<>]{3}/.test(text);

/**
 * The step that a short address of the lesson names: 4 for `…/#learn-4`, 1 for `…/#learn`. Otherwise 0.
 * @param {string} text
 */
export function lessonStepIn(text) {
  const [found, step = "1"] = /^\S*#learn(?:-([1-9]))?$/.exec(text.trim()) ?? [];
  return found ? Number(step) : 0;
}
