// Plays a stretch off screen, on a clock of its own, and records it. A slow machine takes longer but drops no frame.

import { least } from "../app/numbers.js";
import { TowerCache } from "../chamber/cache.js";
import { glide } from "../chamber/camera.js";
import { nextMoment } from "../chamber/moments.js";
import { GLIDE, LONGEST_MOVE } from "../chamber/player.js";
import { Gif } from "./gif.js";
import { paintPicture, pictureSize } from "./picture.js";

/**
 * @typedef {import("../chamber/cache.js").Scene} Scene
 * @typedef {import("../app/state.js").Moment} Moment
 * @typedef {object} Clip
 * @property {Scene} first
 * @property {bigint} last The rock whose landing ends it.
 * @property {import("../app/state.js").View} view
 * @property {{rate: number, unit: string}} pace
 */

export const MOST_SECONDS = 60;

/** GIF counts time in hundredths of a second, which this divides. */
const FRAMES_A_SECOND = 25;
const LAST_FRAME_MS = 800;
const MOST_PIXELS = 800_000;
const ROCKS_FETCHED = 10n;
/** Of the camera's way, the share that is left after each frame. */
const LAG = Math.exp(-1 / FRAMES_A_SECOND / GLIDE);

/**
 * The scene of each frame: the same object again while nothing moves.
 * @param {Clip} clip
 * @returns {AsyncGenerator<Scene>}
 */
async function* scenesOf({ first, last, view, pace: { rate, unit } }) {
  // A cache of its own leaves the player's alone.
  const cache = new TowerCache(first.solved);
  const traced = unit === "move";
  const stride = BigInt(traced ? 1 : Math.ceil(rate / FRAMES_A_SECOND));

  /** @param {bigint} rock */
  async function dropOf(rock) {
    const rows = view.row === null ? first.camera.rows : 0;
    for (;;) {
      const drop = cache.drop(rock, traced);
      if (drop) return drop;
      await cache.fetchDrops(rock, least(rock + ROCKS_FETCHED * stride, last), stride, traced, rows);
    }
  }
  /** @type {(moment: Moment) => Promise<Moment>} */
  async function after(moment) {
    if (!traced) return { rock: least(moment.rock + stride, last), move: null };
    return nextMoment({ solved: cache.solved, drop: await dropOf(moment.rock), moment }) ?? moment;
  }
  const isEnd = (/** @type {Moment} */ { rock, move }) => rock >= last && move === null;

  let [scene, moment, made] = [first, first.moment, 0];
  yield scene;
  for (let frame = 1; !isEnd(scene.moment) || !scene.settled; frame++) {
    const due = traced ? (frame * rate) / FRAMES_A_SECOND : frame;
    const still = scene.settled && scene.phase === 1 && made === Math.floor(due);
    if (still) {
      yield scene;
      continue;
    }
    for (; made < Math.floor(due) && !isEnd(moment); made++) moment = await after(moment);
    await dropOf(moment.rock);
    const { camera } = scene;
    const look = () => cache.scene(moment, view, traced, (target) => glide(camera, target, LAG, traced ? 1 : 0));
    let next = look();
    for (; typeof next === "function"; next = look()) await next();
    const moving = traced && made > 0 && !isEnd(moment);
    scene = { ...next, phase: moving ? Math.min(1, (due - made) * Math.max(1, 1 / (rate * LONGEST_MOVE))) : 1 };
    yield scene;
  }
}

/** Lets the page paint and take input. Unlike a timer, it is not slowed down in a hidden tab. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  }).then(() => port1.close());
}

/**
 * A clip as a GIF, and the moment at which it ends: short of the last rock if that is past MOST_SECONDS.
 * @param {Clip} clip
 * @param {{signal: AbortSignal, onProgress: (share: number) => void}} options
 */
export async function record(clip, { signal, onProgress }) {
  const { width, height, density: onScreen } = pictureSize();
  const density = onScreen >= 2 && 4 * width * height <= MOST_PIXELS ? 2 : 1;
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const gif = new Gif();

  const from = clip.first.moment.rock;
  let [frames, latest] = [0, clip.first];
  for await (const scene of scenesOf(clip)) {
    if (!frames || scene !== latest) {
      paintPicture(canvas, scene, { width, height, density });
      const image = context.getImageData(0, 0, canvas.width, canvas.height);
      await breathe();
      gif.show(image);
      await breathe();
    }
    signal.throwIfAborted();
    gif.wait(1000 / FRAMES_A_SECOND);
    latest = scene;
    const spent = ++frames / (MOST_SECONDS * FRAMES_A_SECOND);
    if (spent >= 1) break;
    onProgress(Math.max(spent, Number(scene.moment.rock - from) / Number(clip.last - from + 1n)));
  }
  gif.wait(LAST_FRAME_MS);
  return { bytes: gif.finish(), end: latest.moment, seconds: frames / FRAMES_A_SECOND + LAST_FRAME_MS / 1000 };
}
