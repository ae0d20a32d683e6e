// Moves time on, and turns the state into the scene on show. It runs only while something moves.
import { batch, effect, signal } from "@preact/signals";
import { isAbort, messageOf } from "../app/errors.js";
import { least } from "../app/numbers.js";
import { restarts, solved } from "../app/outcome.js";
import { follow, goToMoment, pace, state } from "../app/state.js";
import { reducedMotion } from "../app/theme.js";
import { sceneAt, towerCache } from "./cache.js";
import { glide } from "./camera.js";
import { nextMoment, previousMoment, rocksLanded } from "./moments.js";
import { stageSize } from "./size.js";

/**
 * @typedef {import("./cache.js").Scene} Scene
 * @typedef {import("./cache.js").TowerCache} TowerCache
 * @typedef {import("../app/state.js").Moment} Moment
 */

/** The scene on show; null while there is none for the current input. */
export const shown = signal(/** @type {Scene | null} */ (null));

/** Why the chamber could not be drawn, or "". */
export const trouble = signal("");

// In seconds.
export const LONGEST_MOVE = 0.2;
const LONGEST_FRAME = 0.1;
export const GLIDE = 0.09;
const READ_AHEAD = 0.7;

/** Fast play fetches no more rocks than this in a second, which is as many as can be shown. */
const MOST_FRAMES = 120;

/** Holds play back while the page scrolls to the chamber. */
export const arriving = signal(false);

/** Where `playTo` stops. It holds only while play goes on from `from`, the last moment that play itself gave. */
let goal = /** @type {{rock: bigint, from: Moment} | null} */ (null);

let frame = 0;
let lastTime = 0;
/** Moves or rocks that are due but not yet made. */
let owed = 0;
/** The moment whose move is being animated, and how much of it is done. */
let motion = { moment: /** @type {Moment | null} */ (null), phase: 1 };
/** @type {TowerCache | null} */
let fetchingFor = null;

const isTraced = () => !state.playing.peek() || pace.peek().unit === "move";
const strideNow = () => BigInt(isTraced() ? 1 : Math.ceil(pace.peek().rate / MOST_FRAMES));

function wake() {
  if (frame) return;
  lastTime = performance.now();
  frame = requestAnimationFrame(tick);
}

/** @param {number} time */
function tick(time) {
  const seconds = Math.min(Math.max(time - lastTime, 0) / 1000, LONGEST_FRAME);
  lastTime = time;
  const cache = towerCache.peek();
  const playing = state.playing.peek();
  if (cache) {
    const rate = playing ? pace.peek().rate : 0;
    motion.phase = Math.min(1, motion.phase + seconds * Math.max(rate, 1 / LONGEST_MOVE));
    batch(() => {
      if (playing && !arriving.peek()) advance(cache, seconds);
      show(cache, state.moment.peek(), state.view.peek(), seconds);
    });
    if (playing) readAhead(cache);
  }
  const moving = playing || motion.phase < 1 || shown.peek()?.settled === false;
  frame = cache && moving && !trouble.peek() ? requestAnimationFrame(tick) : 0;
}

/**
 * Makes the moves that are due, as far as their rocks are at hand.
 * @type {(cache: TowerCache, seconds: number) => void}
 */
function advance(cache, seconds) {
  const { rate } = pace.peek();
  const [traced, stride] = [isTraced(), strideNow()];
  const cost = Number(stride);
  let moment = state.moment.peek();
  if (goal?.from !== moment) goal = null;
  owed = Math.min(owed + seconds * rate, cost + rate * LONGEST_FRAME);
  for (; owed >= cost; owed -= cost) {
    const drop = cache.drop(moment.rock, traced);
    if (!drop) break;
    const next = traced ? nextMoment({ solved: cache.solved, drop, moment }) : leap(cache, moment, stride);
    if (!next && solved.peek()) state.playing.value = false;
    if (!next || !cache.drop(next.rock, traced)) break;
    const done = goal && rocksLanded(next) >= goal.rock;
    moment = goal && done ? { rock: goal.rock, move: null } : next;
    motion = { moment, phase: rate * LONGEST_MOVE > 1 ? (owed - cost) % 1 : 0 };
    if (done) {
      goal = null;
      state.playing.value = false;
      break;
    }
  }
  if (goal) goal.from = moment;
  state.moment.value = moment;
}

/**
 * The next rock that fast play shows.
 * @type {(cache: TowerCache, moment: {rock: bigint}, stride: bigint) => Moment | null}
 */
function leap({ solved: { last } }, { rock }, stride) {
  return rock < last ? { rock: least(rock - (rock % stride) + stride, last), move: null } : null;
}

/**
 * Shows a moment, or sends for what it lacks and shows it then.
 * @type {(cache: TowerCache, moment: Moment, view: import("../app/state.js").View, seconds: number) => void}
 */
function show(cache, moment, view, seconds) {
  const [before, traced] = [shown.peek(), isTraced()];
  const steer = (/** @type {import("./camera.js").Camera} */ target) =>
    before && !reducedMotion.peek()
      ? glide(before.camera, target, Math.exp(-seconds / GLIDE), traced ? 1 : 0.1)
      : target;
  const scene = cache.scene(moment, view, traced, steer);
  if (typeof scene === "function") {
    // Showing what was asked for, even if the state has gone on, keeps a scrub moving.
    fetchOnce(cache, scene, () => state.playing.peek() || show(cache, moment, view, 0));
    return;
  }
  if (moment === motion.moment && !reducedMotion.peek()) scene.phase = motion.phase;
  if (!before || differs(scene, before)) shown.value = scene;
  const beyond = moment.rock !== scene.moment.rock || moment.move !== scene.moment.move;
  // The first rocks of a search are not the end: a moment beyond them may yet be shown.
  if (beyond && solved.peek() && moment === state.moment.peek()) state.moment.value = scene.moment;
}

/**
 * In slow play most frames are like the one before, and need no painting.
 * @type {(scene: Scene, other: Scene) => boolean}
 */
function differs(scene, other) {
  const look = (/** @type {Scene} */ { moment, camera, phase, traced, settled }) => [
    moment.rock,
    moment.move,
    phase,
    traced,
    camera.low,
    camera.shift,
    camera.rows,
    settled,
  ];
  const theirs = look(other);
  return scene.solved !== other.solved || look(scene).some((value, index) => value !== theirs[index]);
}

/** @param {TowerCache} cache */
function readAhead(cache) {
  const { rate } = pace.peek();
  const [traced, stride] = [isTraced(), strideNow()];
  const count = BigInt(Math.ceil(traced ? 3 + rate / 8 : (rate * READ_AHEAD) / Number(stride)));
  let next = leap(cache, state.moment.peek(), stride);
  for (let held = 0n; next && held < count; held++, next = leap(cache, next, stride)) {
    const { rock } = next;
    if (cache.drop(rock, traced)) continue;
    const rows = state.view.peek().row === null ? (shown.peek()?.camera.rows ?? 0) : 0;
    fetchOnce(cache, () => cache.fetchDrops(rock, rock + count * stride, stride, traced, rows));
    return;
  }
}

/**
 * Runs a fetch unless one is under way; the frame after it asks again for what is then lacking.
 * @param {TowerCache} cache
 * @param {import("./cache.js").Fetch} fetch
 * @param {() => unknown} [then]
 */
async function fetchOnce(cache, fetch, then) {
  if (fetchingFor === cache || trouble.peek()) return;
  fetchingFor = cache;
  const failure = await fetch().catch((/** @type {unknown} */ error) => error);
  if (cache !== towerCache.peek()) return;
  fetchingFor = null;
  if (!failure) then?.();
  else if (!isAbort(failure)) trouble.value = messageOf(failure);
  wake();
}

/** Follows the state from now on. */
export function startPlayer() {
  effect(() => {
    if (shown.peek()?.solved !== towerCache.value?.solved) shown.value = null;
    restarts.value;
    trouble.value = "";
  });
  effect(() => {
    const [cache, moment, view] = [towerCache.value, state.moment.value, state.view.value];
    [state.playing.value, stageSize.value, trouble.value];
    // A jump is sent for at once, without waiting for the next frame.
    if (cache && !frame) queueMicrotask(() => cache === towerCache.peek() && show(cache, moment, view, 0));
    wake();
  });
}

export function togglePlay() {
  owed = Number(strideNow());
  arriving.value = false;
  state.playing.value = !state.playing.peek();
}

/**
 * Plays on from this moment, and pauses as that rock comes to rest. It jumps if the rock is past, or motion is unwanted.
 * @param {bigint} rock
 */
export function playTo(rock) {
  const from = state.moment.peek();
  if (reducedMotion.peek() || rocksLanded(from) >= rock) return goToMoment({ rock, move: null });
  goal = { rock, from };
  follow();
  state.playing.value = true;
}

/** Steps wait in line, so that none is lost while a rock is being fetched. */
let steps = Promise.resolve();

/** @param {1 | -1} direction */
export function stepMove(direction) {
  state.playing.value = false;
  steps = steps
    .then(async () => {
      const from = state.moment.peek();
      const scene = await sceneAt(from, state.view.peek());
      const to = direction > 0 ? nextMoment(scene) : previousMoment(scene);
      if (!to || from !== state.moment.peek()) return;
      goToMoment(to);
      if (direction > 0) motion = { moment: state.moment.peek(), phase: 0 };
    })
    .catch((error) => {
      if (!isAbort(error)) trouble.value = messageOf(error);
    });
}

/**
 * Goes on or back by whole rocks. A rock in the air counts as the first.
 * @param {bigint} rocks
 */
export function stepRocks(rocks) {
  const { rock, move } = state.moment.peek();
  goToMoment({ rock: rock + rocks - (rocks > 0n && move !== null ? 1n : 0n), move: null });
}
