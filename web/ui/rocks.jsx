// A rock or a shape, inside a sentence or a table.
import { brief } from "../app/format.js";
import { goToRock } from "../app/state.js";
import { colourOf } from "../app/theme.js";
import { cellsOf } from "./pieces.js";

/** @param {{rock: bigint, children?: import("preact").ComponentChildren}} props */
export const RockLink = ({ rock, children }) => (
  <button type="button" class="link" title={`Go to rock ${brief(rock)}`} onClick={() => goToRock(rock)}>
    {children ?? brief(rock)}
  </button>
);

/** @param {{form: import("../runtime/bridge.js").Form, index: number}} props */
export function ShapeIcon({ form, index }) {
  const side = Math.max(4, form.width, form.height);
  const box = `${(form.width - side) / 2} ${(form.height - side) / 2} ${side} ${side}`;
  const path = cellsOf(form).map(([x, y]) => `M${x} ${form.height - 1 - y}h1v1h-1z`);
  return (
    <svg class="shape-icon" width="16" height="16" viewBox={box} role="img" aria-label={`shape ${form.name}`}>
      <path d={path.join("")} fill={colourOf(index)} />
    </svg>
  );
}
