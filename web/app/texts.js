// What a pasted text is meant as. This only decides who gets it: Python reads it, and says what is wrong with it.

/** A pattern may come with a title, or between the fences of a code block. */
const MOST_OTHER_LINES = 3;

const size = (/** @type {string[]} */ lines) => lines.join("").length;

/**
 * Whether a text is meant as a pattern, readable or not. A log with `>>>` prompts is not, nor is code with jets in it.
 * @param {string} text
 */
export function isPattern(text) {
  const lines = text.replace(/[^\S\r\n]/g, "").match(/.+/g) ?? [];
  const others = lines.filter((line) => line.replace(/[<>]/g, "").length > line.length / 5);
  return others.length <= MOST_OTHER_LINES && size(others) < size(lines) / 2;
}

/**
 * Whether a text is meant as a link, such as `…/#v1AbC`. Jets with an address in their title are still jets.
 * @param {string} text
 */
export const isLink = (text) => /#v\d[\dA-Za-z]/.test(text) && !/[<>]{3}/.test(text);
