// The page's state as a link, and back. Python owns the format (py/rockfall/link.py).
import { batch } from "@preact/signals";
import { call } from "../runtime/python.js";
import { borrow } from "./inputs.js";
import { goToMoment, openPanel, SPEEDS, setSpeed, state, zoomTo } from "./state.js";

/** @typedef {ReturnType<typeof shareable>} Shareable */

/** The part of the state that a link holds. */
export const shareable = () => ({
  input: state.input.value,
  rules: state.rules.value,
  moment: state.moment.value,
  view: state.view.value,
  speed: state.speed.value,
  panel: state.panel.value,
  step: state.step.value,
});

/** Puts back all that `shareable` gave but the input and its rules, paused. @param {Shareable} shared */
export function restoreView({ moment, view, speed, panel, step }) {
  batch(() => {
    goToMoment(moment);
    setSpeed(speed);
    state.view.value = view;
    zoomTo(view.rows);
    if (panel === "learn") state.step.value = step;
    openPanel(panel);
  });
}

/** Shows what a link held. Its input and rules are only borrowed. @param {Shareable} shared */
export function showLink(shared) {
  batch(() => {
    borrow("link", shared);
    restoreView(shared);
  });
}

/**
 * The fragment, from its `#` on. Rejects with a Refusal if the input is not a pattern.
 * @type {(shared: Shareable, signal: AbortSignal) => Promise<string>}
 */
export function writeLink({ input, moment, view, speed, ...rest }, signal) {
  const { rate, unit } = /** @type {(typeof SPEEDS)[0]} */ (SPEEDS[speed]);
  return call("sharing.write", { text: input, ...moment, ...view, rate, unit, ...rest }, { signal });
}

/**
 * What the link in `text` holds. Rejects with a Refusal if it is cut off or altered.
 * @type {(text: string, signal: AbortSignal) => Promise<Shareable>}
 */
export async function readLink(text, signal) {
  const { jets, rock, move, rows, row, rate, unit, ...rest } = await call("sharing.read", { text }, { signal });
  signal.throwIfAborted();
  // A link names its speed outright, so that it outlives a change to the list.
  const distances = SPEEDS.map((speed) => (speed.unit === unit ? Math.abs(speed.rate - rate) : Infinity));
  const speed = distances.indexOf(Math.min(...distances));
  return { input: jets, moment: { rock, move }, view: { rows, row }, speed, ...rest };
}

/**
 * The text of a file that holds a link.
 * @param {string} link
 */
export const linkFile = (link) =>
  `A Rockfall link, which contains a jet pattern. To open it, drop this file on the page.\n\n${link}\n`;
