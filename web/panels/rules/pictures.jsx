// Drawings of a draft, which may be impossible and so has no chamber to show it.
import { clamp } from "../../app/numbers.js";
import { marksOf } from "./draft.js";

/**
 * A picture without its empty border, as an SVG path.
 * @param {string} picture
 */
function trace(picture) {
  const marks = marksOf(picture);
  if (!marks.length) return { path: "", width: 0, height: 0 };
  const [xs, ys] = [marks.map(([x]) => x), marks.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const path = marks.map(([x, y]) => `M${x - left + 0.04} ${y - top + 0.04}h.92v.92h-.92z`).join("");
  return { path, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - top + 1 };
}

/** @param {{picture: string, colour: string}} props */
export function Thumbnail({ picture, colour }) {
  const { path, width, height } = trace(picture);
  const side = Math.max(4, width, height);
  return (
    <svg viewBox={`${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`} aria-hidden="true">
      <path d={path} fill={colour} />
    </svg>
  );
}

/**
 * Where a shape appears in the empty chamber.
 * @param {{draft: import("./draft.js").Draft, limits: import("../../runtime/bridge.js").Limits, picture: string, colour: string}} props
 */
export function Appearance({ draft, limits, picture, colour }) {
  /** @type {(text: string, most: number) => number} */
  const read = (text, most) => clamp(Math.floor(Number(text)) || 0, 0, most);
  const [width, left, gap] = [
    read(draft.width, limits.width),
    read(draft.left, limits.width),
    read(draft.gap, limits.gap),
  ];
  const shape = trace(picture);
  const rows = Math.max(gap + shape.height + 1, 8);
  const dots = Array.from(
    { length: width * rows },
    (_, at) => `M${(at % width) + 0.5} ${Math.floor(at / width) + 0.5}h0`,
  );
  return (
    <svg
      class="appearance"
      viewBox={`-0.2 0 ${Math.max(width, left + shape.width) + 0.4} ${rows + 0.2}`}
      role="img"
      aria-label={`The shape appears ${left} from the left wall and ${gap} above the floor, in a chamber ${width} wide`}
    >
      <path class="appearance-well" d={`M0 0v${rows}h${width}V0`} />
      <path class="appearance-dots" d={dots.join("")} />
      <path d={shape.path} fill={colour} transform={`translate(${left} ${rows - gap - shape.height})`} />
    </svg>
  );
}
