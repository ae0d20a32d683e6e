// The rocks and rows lately fetched from Python, and the scenes made from them.
import { computed, signal } from "@preact/signals";
import { least, most } from "../app/numbers.js";
import { ask, watched } from "../app/solver.js";
import { OPENING } from "../app/state.js";

import { aim, fitRows, rowsSeen } from "./camera.js";

/**
 * @typedef {import("../runtime/bridge.js").Solved} Solved
 * @typedef {import("../runtime/bridge.js").Shot} Shot
 * @typedef {import("../runtime/bridge.js").Stretch} Stretch
 * @typedef {import("../runtime/bridge.js").Reel} Reel
 * @typedef {import("../app/state.js").Moment} Moment
 * @typedef {import("../app/state.js").View} View
 * @typedef {import("./camera.js").Camera} Camera
 *
 * @typedef {object} Scene All that it takes to paint the stage.
 * @property {Solved} solved
 * @property {Shot} shot
 * @property {Moment} moment
 * @property {bigint} height The tower's, at that moment.
 * @property {Stretch} stretch
 * @property {Camera} camera
 * @property {boolean} settled Whether the camera is where it belongs.
 * @property {boolean} traced Whether the rock's fall is shown, as it is unless play is fast.
 * @property {number} phase How much of the move is done, from 0 to 1.
 *
 * @typedef {() => Promise<void>} Fetch
 */

const SHOTS_KEPT = 600;
const STRETCHES_KEPT = 5;

/** A stretch that looks this many rocks ahead serves for a long time, and its ages still fit. */
const FORESIGHT = 2n ** 29n;

/**
 * The stage's canvas, in units that grow with the page's text: each is `scale` CSS pixels and
 * `density` device pixels.
 */
export const stageSize = signal({ width: 480, height: 560, scale: 1, density: 1 });

export class Footage {
  /** @type {Map<bigint, Shot>} */
  #shots = new Map();
  /** @type {Stretch[]} */
  #stretches = [];

  /** @param {Solved} about */
  constructor(about) {
    this.solved = about;
    if (about === OPENING.solved) this.#keepReel(OPENING.reel);
  }

  /**
   * A rock, if it is at hand.
   * @param {bigint} rock
   * @param {boolean} traced Whether its moves are needed.
   */
  shot(rock, traced) {
    const shot = this.#shots.get(rock);
    return traced && !shot?.moves ? undefined : shot;
  }

  /**
   * Fetches rocks from `first` to `last`, and the top `rows` of the tower under them.
   * @type {(first: bigint, last: bigint, stride: bigint, traced: boolean, rows: number) => Promise<void>}
   */
  async fetchReel(first, last, stride, traced, rows) {
    const args = {
      first,
      last: least(last, this.solved.last),
      stride,
      moves: traced,
      rows: Math.ceil(rows) + 16,
    };
    this.#keepReel(await ask("viewing.reel", args, { early: true }));
  }

  /**
   * The scene at a moment or, if something for it is not at hand, how to fetch that.
   * @param {Moment} asked Brought within what exists.
   * @param {View} view
   * @param {boolean} traced
   * @param {(target: Camera) => Camera} [steer] Where the camera is, given where it belongs.
   * @returns {Scene | Fetch}
   */
  scene(asked, view, traced, steer = (target) => target) {
    const rows = fitRows(view.rows, this.solved, stageSize.peek());
    const rock = least(asked.rock, this.solved.last);
    const shot = this.shot(rock, traced);
    if (!shot) return () => this.fetchReel(rock, rock, 1n, traced, view.row === null ? rows : 0);

    const move = asked.move === null ? undefined : shot.moves?.[asked.move];
    const falling = move && move.kind !== "rest" && rock === asked.rock ? move : null;
    const height = falling ? shot.before : shot.height;
    const followed = traced && rock > 0n ? (falling ?? shot).y : null;
    const target = aim(this.solved, rows, height, view.row, followed);
    const camera = steer(target);

    const [low, high] = rowsSeen(camera);
    const stretch = this.#stretches.find(
      (held) =>
        held.low <= low &&
        least(high, height) <= held.low + BigInt(held.rows) &&
        rock <= held.after &&
        held.after - rock <= 2n * FORESIGHT,
    );
    if (!stretch) {
      const [targetLow, targetHigh] = rowsSeen(target);
      return () => this.#fetchRows(least(low, targetLow), most(high, targetHigh), rock);
    }
    const moment = { rock, move: falling ? asked.move : null };
    const settled = camera === target;
    return { solved: this.solved, shot, moment, height, stretch, camera, settled, traced, phase: 1 };
  }

  /** @type {(low: bigint, high: bigint, rock: bigint) => Promise<void>} */
  async #fetchRows(low, high, rock) {
    const margin = least((high - low) / 2n, 1500n) + 64n;
    const after = least(rock + FORESIGHT, this.solved.last);
    const args = { low: most(low - margin, 0n), high: high + margin, after };
    this.#keepStretch(await ask("viewing.stretch", args, { early: true }));
  }

  /** @param {Reel} reel */
  #keepReel({ shots, stretch }) {
    for (const shot of shots) {
      this.#shots.delete(shot.rock);
      this.#shots.set(shot.rock, shot);
    }
    for (const oldest of this.#shots.keys()) {
      if (this.#shots.size <= SHOTS_KEPT) break;
      this.#shots.delete(oldest);
    }
    this.#keepStretch(stretch);
  }

  /** @param {Stretch} stretch */
  #keepStretch(stretch) {
    this.#stretches = [stretch, ...this.#stretches].slice(0, STRETCHES_KEPT);
  }
}

/** Starts afresh with each input. */
export const footage = computed(() => watched.value && new Footage(watched.value));

/**
 * The scene at any moment. Rejects with an AbortError if the input changes or has no solution.
 * @param {Moment} moment
 * @param {View} view
 * @returns {Promise<Scene>}
 */
export async function sceneAt(moment, view) {
  const film = footage.peek();
  while (film && film === footage.peek()) {
    const scene = film.scene(moment, view, true);
    if (typeof scene !== "function") return scene;
    await scene();
  }
  throw new DOMException("The input has changed.", "AbortError");
}

/**
 * How many rocks are at rest at a moment.
 * @param {Moment} moment
 */
export const rocksLanded = ({ rock, move }) => (move === null ? rock : rock - 1n);

/**
 * The moment one move later; null after the last rock.
 * @param {{solved: Solved, shot: Shot, moment: Moment}} scene
 * @returns {Moment | null}
 */
export function nextMoment({ solved: { last }, shot, moment: { rock, move } }) {
  if (move === null) return rock < last ? { rock: rock + 1n, move: 0 } : null;
  return { rock, move: move + 2 < (shot.moves?.length ?? 0) ? move + 1 : null };
}

/**
 * The moment one move earlier; null before the first rock.
 * @param {Scene} scene
 * @returns {Moment | null}
 */
export function previousMoment({ shot, moment: { rock, move } }) {
  if (rock === 0n) return null;
  if (move === 0) return { rock: rock - 1n, move: null };
  return { rock, move: (move ?? (shot.moves?.length ?? 2) - 1) - 1 };
}

/**
 * The moves made so far by the scene's rock.
 * @param {Scene} scene
 */
export const movesMade = ({ shot, moment: { move }, traced }) =>
  traced ? (shot.moves ?? []).slice(0, move === null ? undefined : move + 1) : [];
