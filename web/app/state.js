// The page's one state object, and the actions that change it. Views render from it.
import opening from "rockfall:opening";
import { batch, computed, signal } from "@preact/signals";
import { clamp, most } from "./numbers.js";
import { recall, remember, storedSignal } from "./storage.js";
import { reducedMotion } from "./theme.js";

/**
 * @typedef {import("../runtime/bridge.js").RulesData} Rules
 * @typedef {object} Moment
 * @property {bigint} rock
 * @property {number | null} move How many moves the rock has made; null once it rests.
 * @typedef {object} View
 * @property {number} rows How many rows are in view.
 * @property {bigint | null} row The row in the middle; null to follow the rock.
 * @typedef {NonNullable<import("../runtime/bridge.js").Calls["sharing.write"]["args"]["panel"]>} Panel
 * @typedef {"link" | "gallery" | "lesson" | "example" | null} Lender
 * @typedef {ReturnType<typeof shareable>} Shareable
 */

export const OPENING = /** @type {import("../runtime/bridge.js").Opening} */ (opening);
export const PUZZLE_RULES = OPENING.rules;
export const ZOOM = { closest: 8, usual: 20, furthest: 5000 };

/** Per second, each with the zoom that suits it. */
export const SPEEDS = [
  ...[1, 2, 5, 12, 30, 90].map((rate) => ({ rate, unit: "move", rows: ZOOM.usual })),
  ...[25, 100, 500, 2000, 5000].map((rate) => ({
    rate,
    unit: "rock",
    rows: Math.min(2 * rate, ZOOM.furthest),
  })),
];

const USUAL_SPEED = 3;

/** @type {Moment} */
const EMPTY_CHAMBER = { rock: 0n, move: null };

/** The example opens a little way in, so that the first thing seen is a tower. */
const OPENING_MOMENT = { rock: 11n, move: null };

/**
 * A saved input and its rules; the example if they are missing or garbled.
 * @returns {{input: string, rules: Rules}}
 */
export function recallPuzzle(stored = recall("puzzle")) {
  const { input, rules } = Object(stored);
  const { width, left, gap, shapes } = Object(rules);
  const sound =
    typeof input === "string" &&
    [width, left, gap].every(Number.isInteger) &&
    Array.isArray(shapes) &&
    shapes.every((shape) => typeof shape === "string");
  return sound ? { input, rules } : { input: OPENING.solved.pattern, rules: PUZZLE_RULES };
}

const recalled = recallPuzzle();

export const state = {
  input: signal(recalled.input),
  rules: signal(recalled.rules),
  moment: signal(recalled.input === OPENING.solved.pattern ? OPENING_MOMENT : EMPTY_CHAMBER),
  view: signal(/** @type {View} */ ({ rows: ZOOM.usual, row: null })),
  speed: signal(USUAL_SPEED),
  playing: signal(!reducedMotion.value),
  panel: storedSignal("panel", /** @type {Panel | null} */ (null), { tabOnly: true }),
  /** The lesson's step, from 1. */
  step: storedSignal("step", 1, { tabOnly: true }),
  noSpoilers: signal(recall("noSpoilers") === true),
};

export const pace = computed(() => /** @type {(typeof SPEEDS)[0]} */ (SPEEDS[state.speed.value]));

/** Rises whenever an input is given, even the same one again. */
export const inputsGiven = signal(0);

/** Where the input on show was borrowed from, if it was. A borrowed input is not saved. */
export const lender = signal(/** @type {Lender} */ (null));

/** The row that the user was last sent to, which the chamber marks. */
export const markedRow = signal(/** @type {bigint | null} */ (null));

/** Rises whenever the user is sent to a place in the tower. */
export const journeys = signal(0);

/** @param {Rules} rules */
export const spelled = ({ width, left, gap, shapes }) => JSON.stringify([width, left, gap, shapes]);
export const isPuzzle = computed(() => spelled(state.rules.value) === spelled(PUZZLE_RULES));

/**
 * Starts over with another input.
 * @param {string} input
 * @param {Lender} from
 */
export function setInput(input, rules = state.rules.peek(), from = null) {
  batch(() => {
    state.input.value = input;
    state.rules.value = rules;
    lender.value = from;
    state.moment.value = EMPTY_CHAMBER;
    state.view.value = { ...state.view.peek(), row: null };
    state.playing.value = !reducedMotion.peek();
    markedRow.value = null;
    inputsGiven.value = inputsGiven.peek() + 1;
  });
  if (!from) remember("puzzle", { input, rules });
}

/** @param {Rules} rules */
export const setRules = (rules) => setInput(state.input.peek(), rules);

/**
 * Shows a moment, paused, and follows its rock.
 * @param {Moment} moment
 */
export function goToMoment({ rock, move }) {
  batch(() => {
    state.moment.value = rock > 0n ? { rock: clamp(rock, 1n, OPENING.maxRocks), move } : EMPTY_CHAMBER;
    state.playing.value = false;
    follow();
  });
}

/**
 * Shows a rock at rest with its fall traced, or plays it from its appearance.
 * @param {bigint} rock
 */
export function goToRock(rock, { play = false } = {}) {
  batch(() => {
    goToMoment({ rock, move: play ? 0 : null });
    state.playing.value = play;
    if (play && pace.peek().unit === "rock") setSpeed(USUAL_SPEED);
    journeys.value = journeys.peek() + 1;
  });
}

/** @param {bigint} row */
export function goToRow(row) {
  batch(() => {
    state.view.value = { ...state.view.peek(), row: most(row, 0n) };
    markedRow.value = row > 0n ? row : null;
    journeys.value = journeys.peek() + 1;
  });
}

export function follow() {
  markedRow.value = null;
  if (state.view.peek().row !== null) state.view.value = { ...state.view.peek(), row: null };
}

/** @param {number} rows */
export function zoomTo(rows) {
  const whole = clamp(Math.round(rows) || ZOOM.usual, ZOOM.closest, ZOOM.furthest);
  state.view.value = { ...state.view.peek(), rows: whole };
}

/**
 * The zoom goes along with the speed, until the user sets it.
 * @param {number} index
 */
export function setSpeed(index) {
  batch(() => {
    const suited = state.view.peek().rows === pace.peek().rows;
    state.speed.value = clamp(Math.round(index) || 0, 0, SPEEDS.length - 1);
    if (suited) zoomTo(pace.peek().rows);
  });
}

/** @param {Panel | null} panel */
export function openPanel(panel) {
  state.panel.value = panel;
}

/** Opens the lesson at a step, counted from 1, or where it was left. */
export function openLesson(step = state.step.peek()) {
  batch(() => {
    state.step.value = step;
    openPanel(/** @type {Panel} */ (String("learn")));
  });
}

/** @param {boolean} on */
export function setNoSpoilers(on) {
  state.noSpoilers.value = on;
  remember("noSpoilers", on);
}

/** The part of the state that a link holds. */
export const shareable = () => ({
  input: state.input.value,
  rules: state.rules.value,
  moment: state.moment.value,
  view: state.view.value,
  speed: state.speed.value,
  panel: state.panel.value,
});

/**
 * Puts back what `shareable` gave, paused.
 * @param {Shareable} shared
 * @param {Lender} from
 */
export function restore({ input, rules, moment, view, speed, panel }, from = null) {
  batch(() => {
    setInput(input, rules, from);
    goToMoment(moment);
    setSpeed(speed);
    state.view.value = view;
    zoomTo(view.rows);
    openPanel(panel);
  });
}
