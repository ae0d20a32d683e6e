// Scrolling and zooming the chamber by wheel, drag, pinch and keys, and winding the tape.
import { batch } from "@preact/signals";
import { clamp, most } from "../app/numbers.js";
import { follow, state, ZOOM, zoomTo } from "../app/state.js";

import { aim, closestZoom, fitRows, furthestZoom, TAPE_HEIGHT } from "./camera.js";
import { shown, stepMove } from "./player.js";
import { stageSize } from "./size.js";
import { PITCH } from "./tape.js";

/** @typedef {{x: number, y: number}} Point */

/** A press that moves further than this many pixels is a drag, not a click. */
const SLOP = 5;

/** A chamber that takes more of the window's width than this is one that the page must be scrolled past. */
const IN_THE_WAY = 0.7;

// The state holds whole rows; what is left over from a gentle gesture waits here.
let spareRows = 0;
let exactZoom = 0;

/** @param {import("./cache.js").Scene} scene */
const rowsInView = (scene) => fitRows(state.view.peek().rows, scene.solved, stageSize.peek());

/**
 * Scrolls up by a share of the view. Reaching the top follows the rock again.
 * @param {number} views
 */
export function scrollBy(views) {
  const scene = shown.peek();
  if (!scene) return;
  const view = state.view.peek();
  const rows = rowsInView(scene);
  spareRows += views * rows;
  const whole = Math.trunc(spareRows);
  spareRows -= whole;
  if (!whole) return;

  const half = BigInt(Math.floor(rows / 2));
  const lowAt = (/** @type {bigint | null} */ row) => aim(scene.solved, rows, scene.height, row, null).low;
  const low = most((view.row === null ? scene.camera.low : lowAt(view.row)) + BigInt(whole), 0n);
  const sunk = scene.traced && scene.moment.rock > 0n && scene.drop.y < lowAt(null);
  // Following a rock that lies deep would snap back down, just as the top comes into view.
  if (low >= lowAt(null) && !(sunk && !state.playing.peek())) follow();
  else state.view.value = { ...view, row: low + half };
}

/** @param {number} rows */
export function scrollRows(rows) {
  const scene = shown.peek();
  spareRows = Math.sign(rows) / 2;
  if (scene) scrollBy((rows * Math.ceil(rowsInView(scene) / 30)) / rowsInView(scene));
}

/**
 * Multiplies the rows in view. Once scrolled, the row at `y` on the canvas stays put.
 * @param {number} factor
 * @param {number} [y]
 */
export function zoomBy(factor, y) {
  const scene = shown.peek();
  if (!scene) return;
  const size = stageSize.peek();
  const before = rowsInView(scene);
  const closest = Math.max(ZOOM.closest, closestZoom(scene.solved, size));
  const furthest = clamp(furthestZoom(scene.solved), closest, ZOOM.furthest);
  const { rows, row } = state.view.peek();
  const from = clamp(Math.round(exactZoom) === rows ? exactZoom : rows, closest, furthest);
  exactZoom = clamp(from * factor, closest, furthest);
  batch(() => {
    zoomTo(exactZoom);
    if (row === null || y === undefined) return;
    const aboveMiddle = (size.height - y) / (size.height - TAPE_HEIGHT) - 0.5;
    scrollBy(aboveMiddle * (before / rowsInView(scene) - 1));
  });
}

/**
 * Listens on the element over the canvas. Returns how to stop.
 * @param {HTMLElement} element
 * @param {{onPoint: (at: Point | null) => void, onClick: (at: Point) => void}} listeners
 */
export function listenForGestures(element, { onPoint, onClick }) {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  let travelled = 0;
  /** Whether the chamber has been pressed since the pointer came over it. */
  let taken = false;
  /** Where the tape was last wound to, while it is being dragged. @type {number | null} */
  let wound = null;

  /** @param {MouseEvent} event */
  function placeOf({ clientX, clientY }) {
    const box = element.getBoundingClientRect();
    const { scale } = stageSize.peek();
    return { x: (clientX - box.left) / scale, y: (clientY - box.top) / scale };
  }
  const viewsIn = (/** @type {number} */ pixels) => pixels / (stageSize.peek().height - TAPE_HEIGHT);

  /** @param {WheelEvent} event */
  function wheel(event) {
    // A pinch on a trackpad arrives as a wheel with Ctrl held.
    const zooming = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!zooming && !taken && element.clientWidth > IN_THE_WAY * innerWidth) return;
    event.preventDefault();
    const pixels = (event.deltaY || event.deltaX) * ([1, 16, 400][event.deltaMode] ?? 1);
    if (zooming) zoomBy(Math.exp(clamp(pixels, -40, 40) / 100), placeOf(event).y);
    else if (event.deltaY) scrollBy(viewsIn(-pixels));
  }

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button !== 0) return;
    taken = true;
    travelled = pressed.size ? Number.POSITIVE_INFINITY : 0;
    const at = placeOf(event);
    pressed.set(event.pointerId, at);
    wound = at.y < TAPE_HEIGHT ? at.x : null;
    element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const [from, to] = [pressed.get(event.pointerId), placeOf(event)];
    if (!from) return onPoint(to);
    pressed.set(event.pointerId, to);
    travelled += Math.hypot(to.x - from.x, to.y - from.y);
    if (travelled <= SLOP) return;
    onPoint(null);
    if (wound !== null) return wind(wound, to.x);
    const other = [...pressed.values()].find((point) => point !== to);
    if (!other) return scrollBy(viewsIn(to.y - from.y));
    const span = (/** @type {Point} */ { x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y));
    zoomBy(span(from) / span(to), (to.y + other.y) / 2);
  }

  /**
   * A jet makes two moves, a push and a fall, so the tape keeps up with the pointer.
   * @type {(from: number, to: number) => void}
   */
  function wind(from, to) {
    const moves = Math.trunc(((from - to) * 2) / PITCH);
    for (let made = 0; made < Math.abs(moves); made++) stepMove(moves > 0 ? 1 : -1);
    wound = from - (moves * PITCH) / 2;
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const clicked = pressed.delete(event.pointerId) && event.type === "pointerup" && travelled <= SLOP;
    if (clicked) onClick(placeOf(event));
  }

  function leave() {
    taken = false;
    onPoint(null);
  }

  element.addEventListener("wheel", wheel, options);
  element.addEventListener("pointerdown", press, options);
  element.addEventListener("pointermove", move, options);
  element.addEventListener("pointerup", release, options);
  element.addEventListener("pointercancel", release, options);
  element.addEventListener("pointerleave", leave, options);
  return () => listening.abort();
}
