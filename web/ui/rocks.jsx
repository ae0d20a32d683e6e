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

/** @param {{parsed: import("../runtime/bridge.js").ShapeData, index: number}} props */
export function ShapeIcon({ parsed, index }) {
  const side = Math.max(4, parsed.width, parsed.height);
  const box = `${(parsed.width - side) / 2} ${(parsed.height - side) / 2} ${side} ${side}`;
  const path = cellsOf(parsed).map(([x, y]) => `M${x} ${parsed.height - 1 - y}h1v1h-1z`);
  return (
    <svg class="shape-icon" width="16" height="16" viewBox={box} role="img" aria-label={`shape ${parsed.name}`}>
      <path d={path.join("")} fill={colourOf(index)} />
    </svg>
  );
}
