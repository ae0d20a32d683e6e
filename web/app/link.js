// The page's state as a link, and back. Python owns the format (py/rockfall/link.py).

import { call } from "../runtime/python.js";
import { hasJets } from "./kept.js";
import { SPEEDS } from "./state.js";

/**
 * @typedef {import("./state.js").Shareable} Shareable
 * @typedef {{jets: string, rules: Shareable["rules"], rate: number, unit: string, panel: Shareable["panel"]}
 *   & Shareable["moment"] & Shareable["view"]} Link
 */

/**
 * The fragment, from its `#` on. Rejects with a Refusal if the input is not a pattern.
 * @type {(shared: Shareable, signal: AbortSignal) => Promise<string>}
 */
export function writeLink({ input, rules, moment, view, speed, panel }, signal) {
  const { rate, unit } = SPEEDS[speed] ?? {};
  return call("sharing.write", { text: input, rules, ...moment, ...view, rate, unit, panel }, { signal });
}

/**
 * What the link in `text` holds. Rejects with a Refusal if it is cut off or altered.
 * @type {(text: string, signal: AbortSignal) => Promise<Shareable>}
 */
export async function readLink(text, signal) {
  const { jets, rules, rock, move, rows, row, rate, unit, panel } = await call("sharing.read", { text }, { signal });
  signal.throwIfAborted();
  // A link names its speed outright, so that it outlives a change to the list.
  const distances = SPEEDS.map((speed) => (speed.unit === unit ? Math.abs(speed.rate - rate) : Infinity));
  const speed = distances.indexOf(Math.min(...distances));
  return { input: jets, rules, moment: { rock, move }, view: { rows, row }, speed, panel };
}

/**
 * Whether pasted text or a file is meant as a link. Jets with an address in their title are still jets.
 * @param {string} text
 */
export const isLink = (text) => /#v\d[\dA-Za-z]/.test(text) && !hasJets(text);

/**
 * The text of a file that holds a link.
 * @param {string} link
 */
export const linkFile = (link) =>
  `A Rockfall link, which contains a jet pattern. To open it, drop this file on the page.\n\n${link}\n`;
