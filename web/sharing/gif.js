// Images to a looping GIF. A frame holds only the pixels that changed, and its palette is their commonest colours,
// exactly: a quantizer would shift the flat ones from frame to frame, and leave a ghost behind each rock.
import { GIFEncoder, nearestColorIndex } from "gifenc";

/** The index of a pixel that stays as it was. It comes first, since a new array is full of it. */
const UNCHANGED = 0;
const MOST_COLOURS = 255;
const DRAW_OVER = 1;

/** @param {number} pixel As ImageData has it. */
const channelsOf = (pixel) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

/**
 * The runs of one colour in `pixels` that differ from `before`: three numbers each, from, to and colour.
 * @type {(pixels: Int32Array, before: Int32Array) => number[]}
 */
function changedRuns(pixels, before) {
  const runs = [];
  for (let at = 0; at < pixels.length;) {
    const [from, pixel] = [at, pixels[at++] ?? 0];
    if (pixel === before[from]) continue;
    while (at < pixels.length && pixels[at] === pixel) at++;
    runs.push(from, at, pixel);
  }
  return runs;
}

/** @type {(runs: number[], size: number) => {indices: Uint8Array, palette: number[][]}} */
function indexRuns(runs, size) {
  /** @type {(visit: (from: number, to: number, pixel: number) => void) => void} */
  function eachRun(visit) {
    for (let at = 0; at < runs.length; at += 3) visit(runs[at] ?? 0, runs[at + 1] ?? 0, runs[at + 2] ?? 0);
  }
  const areas = /** @type {Map<number, number>} */ (new Map());
  eachRun((from, to, pixel) => areas.set(pixel, (areas.get(pixel) ?? 0) + to - from));
  const ranked = [...areas].sort(([, one], [, other]) => other - one).map(([pixel]) => pixel);
  const colours = ranked.slice(0, MOST_COLOURS).map(channelsOf);
  const indexOf = new Map(
    ranked.map((pixel, rank) => [
      pixel,
      1 + (rank < MOST_COLOURS ? rank : nearestColorIndex(colours, channelsOf(pixel))),
    ]),
  );
  const indices = new Uint8Array(size);
  eachRun((from, to, pixel) => indices.fill(indexOf.get(pixel) ?? UNCHANGED, from, to));
  return { indices, palette: [[0, 0, 0], ...colours] };
}

export class Gif {
  #encoder = GIFEncoder();
  /** @type {Int32Array | null} */
  #before = null;
  /** The latest frame is held back, until it is known how long it shows. */
  #held = /** @type {ReturnType<typeof indexRuns> & {width: number, height: number, delay: number} | null} */ (null);
  #frames = 0;

  /** @param {ImageData} image Opaque, and the same size each time. */
  show({ data, width, height }) {
    const pixels = new Int32Array(data.buffer);
    const runs = changedRuns(pixels, this.#before ?? new Int32Array(pixels.length));
    this.#before = pixels;
    if (!runs.length) return;
    this.#writeHeld();
    this.#held = { ...indexRuns(runs, pixels.length), width, height, delay: 0 };
  }

  /** Keeps the latest image on show. @param {number} milliseconds */
  wait(milliseconds) {
    if (this.#held) this.#held.delay += milliseconds;
  }

  /** The file. */
  finish() {
    this.#writeHeld();
    this.#encoder.finish();
    return this.#encoder.bytesView();
  }

  #writeHeld() {
    if (!this.#held) return;
    const { indices, width, height, palette, delay } = this.#held;
    const transparent = this.#frames++ > 0;
    const frame = { palette, delay, dispose: DRAW_OVER, transparent, transparentIndex: UNCHANGED };
    this.#encoder.writeFrame(indices, width, height, frame);
  }
}
