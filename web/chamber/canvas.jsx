// Canvases that are crisp at any pixel ratio, and painted in CSS pixels.
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { palette, pixelRatio } from "../app/theme.js";
import { paintTower } from "./tower.js";

/** @typedef {(context: CanvasRenderingContext2D, width: number, height: number) => void} Paint */

/**
 * Clears a canvas and paints it, in CSS pixels unless given another density.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number, density?: number}} size
 * @param {Paint} paint
 */
export function repaint(canvas, { width, height, density: ratio = pixelRatio.value }, paint) {
  const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  const context = canvas.getContext("2d");
  if (!context || !pixels.width || !pixels.height) return;
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  context.reset();
  context.scale(ratio, ratio);
  paint(context, width, height);
}

/**
 * As wide as its parent unless given a width. Painted again on every render, and whenever its
 * size, the theme or a signal that `paint` reads changes.
 * @param {{label: string, height: number, width?: number, paint: Paint}
 *   & Omit<import("preact").CanvasHTMLAttributes<HTMLCanvasElement>, "width" | "height">} props
 */
export function Canvas({ label, width, height, paint, ...rest }) {
  const ref = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    let painted = 0;
    const draw = () => {
      palette.value;
      painted = canvas.clientWidth;
      repaint(canvas, { width: width ?? painted, height }, paint);
    };
    const stop = effect(draw);
    const resizes = new ResizeObserver(() => canvas.clientWidth !== painted && draw());
    resizes.observe(canvas);
    return () => {
      stop();
      resizes.disconnect();
    };
  });
  const style = { width: width === undefined ? "100%" : `${width}px`, height: `${height}px` };
  return <canvas ref={ref} role="img" aria-label={label} style={style} {...rest} />;
}

/**
 * A stretch of tower, on a canvas of just its size.
 * @param {{label: string, stretch: import("../runtime/bridge.js").Stretch, overlay?: Paint}
 *   & import("./tower.js").TowerOptions} props
 */
export function TowerCanvas({ label, stretch, overlay, ...options }) {
  const { cell, rowHeight = cell, rows = stretch.rows } = options;
  /** @type {Paint} */
  function paint(context, width, height) {
    paintTower(context, stretch, options);
    overlay?.(context, width, height);
  }
  return <Canvas label={label} width={stretch.width * cell} height={rows * rowHeight} paint={paint} />;
}
