// The page's one state object, and the actions that change it. Views render from it.
import opening from "rockfall:opening";
import { batch, computed, signal } from "@preact/signals";
import { clamp, most } from "./numbers.js";
import { onShow, sameRules } from "./ownership.js";
import { openInputs } from "./saved.js";
import { browserStore, storedSignal, tabStore } from "./storage.js";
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

/** @type {import("./ownership.js").BuiltIn} */
export const BUILT_IN = {
  start: { input: OPENING.solved.pattern, rules: PUZZLE_RULES },
  examples: OPENING.examples.map(({ text }) => text),
};

const reloaded = Object(performance.getEntriesByType("navigation")[0]).type !== "navigate";
export const savedInputs = openInputs({ tab: tabStore, browser: browserStore }, BUILT_IN, reloaded);

/** The user's inputs, and the one that is borrowed. inputs.js changes them. */
export const inputs = signal(savedInputs.first);

export const state = {
  input: computed(() => onShow(inputs.value).input),
  rules: computed(() => onShow(inputs.value).rules),
  moment: signal(onShow(savedInputs.first).input === OPENING.solved.pattern ? OPENING_MOMENT : EMPTY_CHAMBER),
  view: signal(/** @type {View} */ ({ rows: ZOOM.usual, row: null })),
  speed: signal(USUAL_SPEED),
  playing: signal(!reducedMotion.value),
  panel: storedSignal("panel", /** @type {Panel | null} */ (null), { tabOnly: true }),
  /** The lesson's step, from 1. */
  step: storedSignal("step", 1, { tabOnly: true }),
  noSpoilers: storedSignal("noSpoilers", false),
};

export const pace = computed(() => /** @type {(typeof SPEEDS)[0]} */ (SPEEDS[state.speed.value]));

/** Rises whenever an input is given, even the same one again. */
export const inputsGiven = signal(0);

/** The row that the user was last sent to, which the chamber marks. */
export const markedRow = signal(/** @type {bigint | null} */ (null));

/** Rises whenever the user is sent to a place in the tower. */
export const journeys = signal(0);

export const isPuzzle = computed(() => sameRules(state.rules.value, PUZZLE_RULES));

/** Starts from the empty chamber, for an input that has just been given. */
export function startOver() {
  batch(() => {
    state.moment.value = EMPTY_CHAMBER;
    state.playing.value = !reducedMotion.peek();
    follow();
    inputsGiven.value = inputsGiven.peek() + 1;
  });
}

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
    openPanel("learn");
  });
}

/** @param {boolean} on */
export function setNoSpoilers(on) {
  state.noSpoilers.value = on;
}
