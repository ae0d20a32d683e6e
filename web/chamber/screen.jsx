// The stage's canvas, and what pointing at it does.
import { computed, effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ask, useAsk } from "../app/asking.js";
import { brief, grouped, plural } from "../app/format.js";
import { expectsRocks } from "../app/outcome.js";
import { goToRock, markedRow } from "../app/state.js";
import { pixelRatio } from "../app/theme.js";
import { ShapeIcon } from "../ui/rocks.jsx";
import { isSecret, isSecretRow } from "../ui/spoilers.jsx";
import { layOut, TAPE_HEIGHT } from "./camera.js";
import { repaint } from "./canvas.jsx";
import { listenForGestures } from "./gestures.js";
import { rocksLanded } from "./moments.js";
import { discreet } from "./narration.js";
import { shown } from "./player.js";
import { showsSecretRows } from "./scales.js";
import { paintScene } from "./scene.js";
import { stageSize } from "./size.js";

/**
 * @typedef {import("./gestures.js").Point} Point
 * @typedef {import("../runtime/bridge.js").Drop} Drop
 */

const MOST_JETS_LISTED = 24;

const pointer = signal(/** @type {Point | null} */ (null));
const pointedRock = signal(/** @type {bigint | undefined} */ (undefined));

/**
 * The cell under a point, as Python is asked about it; null outside the tower.
 * @param {Point | null} point
 */
function cellAt(point) {
  const scene = point && shown.value;
  if (!point || !scene || point.y < TAPE_HEIGHT) return null;
  const { width } = scene.solved.chamber;
  const { left, cell, rowAt } = layOut(scene.camera, width, stageSize.value, 1 / stageSize.value.density);
  const [x, y] = [Math.floor((point.x - left) / cell), rowAt(point.y)];
  const after = rocksLanded(scene.moment);
  return x >= 0 && x < width && y >= 0n && y < scene.height ? { x, y, after } : null;
}

const label = computed(() =>
  shown.value ? `The chamber, ${plural(Math.round(shown.value.camera.rows), "row")} in view` : "The chamber",
);

/** Rocks go by too quickly to point at in fast play. */
const pointedCell = computed(() => (shown.value?.traced ? cellAt(pointer.value) : null));

/** @param {Point} point */
async function goToRockAt(point) {
  const cell = cellAt(point);
  // A failure here leaves the chamber as it is, and the page reports a lost worker by itself.
  const drop = cell && (await ask("viewing.rock_at", cell, { early: true }).catch(() => null));
  if (!drop) return;
  pointer.value = null;
  goToRock(/** @type {Drop} */ (drop).rock);
}

export function Screen() {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const overlay = useRef(/** @type {HTMLDivElement | null} */ (null));

  useLayoutEffect(() => {
    const [target, surface] = [canvas.current, overlay.current];
    if (!target || !surface) return;
    const measure = () => {
      const ratio = pixelRatio.value;
      const scale = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
      const whole = (/** @type {number} */ length) => Math.floor(length * ratio) / ratio;
      const [width, height] = [whole(surface.clientWidth), whole(surface.clientHeight)];
      Object.assign(target.style, { width: `${width}px`, height: `${height}px` });
      stageSize.value = { width: width / scale, height: height / scale, scale, density: scale * ratio };
    };
    const stopMeasuring = effect(measure);
    const resizes = new ResizeObserver(measure);
    resizes.observe(surface);
    const stopPainting = effect(() => {
      const scene = shown.value;
      // Between two inputs the old picture fades (stage.css), which spares a flash on each keystroke.
      if (!scene && expectsRocks.value) return;
      repaint(target, stageSize.value, (context, width, height) => {
        if (scene) paintScene(context, scene, width, height, { pointed: pointedRock.value, marked: markedRow.value });
      });
    });
    const stopListening = listenForGestures(surface, {
      onPoint: (point) => {
        pointer.value = point;
      },
      onClick: goToRockAt,
    });
    return () => {
      resizes.disconnect();
      stopMeasuring();
      stopPainting();
      stopListening();
    };
  }, []);

  return (
    <>
      <canvas ref={canvas} role="img" aria-label={label.value} data-testid="chamber" />
      <div ref={overlay} class="surface">
        <div class="grip" />
        <Tip />
      </div>
    </>
  );
}

/** The number, shape and jets of the rock under the pointer. */
function Tip() {
  const [point, cell] = [pointer.value, pointedCell.value];
  const { value, previous, pending } = useAsk("viewing.rock_at", cell);
  const drop = pending ? previous : value;
  useLayoutEffect(() => {
    pointedRock.value = drop?.rock;
  }, [drop?.rock]);

  const scene = shown.peek();
  const parsed = drop && scene?.solved.chamber.parsedShapes[drop.shape];
  if (!point || !drop || !scene || !parsed) return null;
  const { solved } = scene;
  const listed = Math.min(Number(drop.pushes), MOST_JETS_LISTED);
  const jets = Array.from({ length: listed }, (_, i) => solved.pattern[(drop.jet + i) % solved.pattern.length]);
  const { width, height, scale } = stageSize.peek();
  const style = {
    [point.x > width - 220 ? "right" : "left"]: `${point.x > width - 220 ? 8 : (point.x + 18) * scale}px`,
    top: `${(point.y + (point.y > height - 130 ? -116 : 18)) * scale}px`,
  };
  const secret = isSecret(drop.rock) || isSecretRow(drop.y) || showsSecretRows(scene);
  return (
    <div class="tip" style={style} data-testid="tip">
      <strong>
        <ShapeIcon parsed={parsed} index={drop.shape} /> Rock {brief(drop.rock)}
      </strong>
      <span>
        Shape {parsed.name} at column {drop.x}
        {!secret && `, row ${brief(drop.y)}`}
      </span>
      <span>
        {discreet(drop.pushes, "jet")}, from jet {grouped(drop.jet + 1)}
      </span>
      <code>
        {jets.join("")}
        {drop.pushes > listed && "…"}
      </code>
    </div>
  );
}
