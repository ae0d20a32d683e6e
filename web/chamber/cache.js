// The rocks and rows lately fetched from Python, and the scenes made from them.
import { computed } from "@preact/signals";
import { ask } from "../app/asking.js";
import { least, most } from "../app/numbers.js";
import { watched } from "../app/outcome.js";
import { OPENING } from "../app/state.js";
import { aim, fitRows, rowsSeen } from "./camera.js";
import { stageSize } from "./size.js";

/**
 * @typedef {import("../runtime/bridge.js").Solved} Solved
 * @typedef {import("../runtime/bridge.js").Drop} Drop
 * @typedef {import("../runtime/bridge.js").Stretch} Stretch
 * @typedef {import("../runtime/bridge.js").Drops} Drops
 * @typedef {import("../app/state.js").Moment} Moment
 * @typedef {import("../app/state.js").View} View
 * @typedef {import("./camera.js").Camera} Camera
 *
 * @typedef {object} Scene All that it takes to paint the stage.
 * @property {Solved} solved
 * @property {Drop} drop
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

const MOST_DROPS = 600;
const MOST_STRETCHES = 5;

/** A stretch that looks this many rocks ahead serves for a long time, and its ages still fit. */
const FORESIGHT = 2n ** 29n;

export class TowerCache {
  /** @type {Map<bigint, Drop>} */
  #drops = new Map();
  /** @type {Stretch[]} */
  #stretches = [];

  /** @param {Solved} about */
  constructor(about) {
    this.solved = about;
    if (about === OPENING.solved) this.#addDrops(OPENING.first);
  }

  /**
   * A rock, if it is at hand.
   * @param {bigint} rock
   * @param {boolean} traced Whether its moves are needed.
   */
  drop(rock, traced) {
    const drop = this.#drops.get(rock);
    return traced && !drop?.moves ? undefined : drop;
  }

  /**
   * Fetches rocks from `first` to `last`, and the top `rows` of the tower under them.
   * @type {(first: bigint, last: bigint, stride: bigint, traced: boolean, rows: number) => Promise<void>}
   */
  async fetchDrops(first, last, stride, traced, rows) {
    const args = {
      first,
      last: least(last, this.solved.last),
      stride,
      moves: traced,
      rows: Math.ceil(rows) + 16,
    };
    this.#addDrops(await ask("viewing.drops", args, { early: true }));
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
    const drop = this.drop(rock, traced);
    if (!drop) return () => this.fetchDrops(rock, rock, 1n, traced, view.row === null ? rows : 0);

    const move = asked.move === null ? undefined : drop.moves?.[asked.move];
    const falling = move && move.kind !== "rest" && rock === asked.rock ? move : null;
    const height = falling ? drop.before : drop.height;
    const followed = traced && rock > 0n ? (falling ?? drop).y : null;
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
    return { solved: this.solved, drop, moment, height, stretch, camera, settled, traced, phase: 1 };
  }

  /** @type {(low: bigint, high: bigint, rock: bigint) => Promise<void>} */
  async #fetchRows(low, high, rock) {
    const margin = least((high - low) / 2n, 1500n) + 64n;
    const after = least(rock + FORESIGHT, this.solved.last);
    const args = { low: most(low - margin, 0n), high: high + margin, after };
    this.#addStretch(await ask("viewing.stretch", args, { early: true }));
  }

  /** @param {Drops} fetched */
  #addDrops({ drops, stretch }) {
    for (const drop of drops) {
      this.#drops.delete(drop.rock);
      this.#drops.set(drop.rock, drop);
    }
    for (const oldest of this.#drops.keys()) {
      if (this.#drops.size <= MOST_DROPS) break;
      this.#drops.delete(oldest);
    }
    this.#addStretch(stretch);
  }

  /** @param {Stretch} stretch */
  #addStretch(stretch) {
    this.#stretches = [stretch, ...this.#stretches].slice(0, MOST_STRETCHES);
  }
}

/** Starts afresh with each input. */
export const towerCache = computed(() => watched.value && new TowerCache(watched.value));

/**
 * The scene at any moment. Rejects with an AbortError if the input changes or has no solution.
 * @param {Moment} moment
 * @param {View} view
 * @returns {Promise<Scene>}
 */
export async function sceneAt(moment, view) {
  const cache = towerCache.peek();
  while (cache && cache === towerCache.peek()) {
    const scene = cache.scene(moment, view, true);
    if (typeof scene !== "function") return scene;
    await scene();
  }
  throw new DOMException("The input has changed.", "AbortError");
}
