// What an export shows: the stage as it is on screen, over a caption.

import { brief } from "../app/format.js";
import { palette } from "../app/theme.js";
import { repaint } from "../chamber/canvas.jsx";
import { paintScene } from "../chamber/scene.js";
import { stageSize } from "../chamber/size.js";
import { isSecretRow } from "../ui/spoilers.jsx";

/** @typedef {import("../chamber/cache.js").Scene} Scene */

const CAPTION_HEIGHT = 30;
const MARGIN = 12;

/** In the stage's units. */
export const pictureSize = () => ({ ...stageSize.value, height: stageSize.value.height + CAPTION_HEIGHT });

/** @param {Scene} scene */
export function captionOf({ moment: { rock }, height }) {
  return `Rock ${brief(rock)}${isSecretRow(height) ? "" : `, height ${brief(height)}`}`;
}

/**
 * Sizes and paints a canvas, and gives it back.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {{width: number, height: number, density: number}} size
 */
export function paintPicture(canvas, scene, size) {
  repaint(canvas, size, (context, width, height) => {
    const colours = palette.value;
    const top = height - CAPTION_HEIGHT;
    const [caption, middle] = [captionOf(scene), top + CAPTION_HEIGHT / 2 + 1];
    paintScene(context, scene, width, top);
    context.fillStyle = colours.surface;
    context.fillRect(0, top, width, CAPTION_HEIGHT);
    context.fillStyle = colours.line;
    context.fillRect(0, top, width, 1);

    context.font = `500 11px ${colours.mono}`;
    context.textBaseline = "middle";
    context.fillStyle = colours.ink;
    context.fillText(caption, MARGIN, middle, width - 2 * MARGIN);
    if (context.measureText(`${caption}  Rockfall`).width > width - 2 * MARGIN) return;
    context.font = `650 11px ${colours.sans}`;
    context.textAlign = "right";
    context.fillStyle = colours.muted;
    context.fillText("Rockfall", width - MARGIN, middle);
  });
  return canvas;
}
