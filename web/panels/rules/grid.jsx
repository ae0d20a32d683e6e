// A shape drawn on a grid: by click or drag, or by the arrow keys and Space.
import { useRef, useState } from "preact/hooks";
import { clamp } from "../../app/numbers.js";
import { marksOf } from "./draft.js";
import { cellsAlong } from "./stroke.js";

/**
 * The picture's cells in reading order, in the middle of a square.
 * @type {(picture: string, side: number) => boolean[]}
 */
function spread(picture, side) {
  const lines = picture.split("\n");
  const [left, top] = [(side - (lines[0]?.length ?? 0)) >> 1, (side - lines.length) >> 1];
  const filled = new Set(marksOf(picture).map(([x, y]) => (y + top) * side + x + left));
  return Array.from({ length: side * side }, (_, index) => filled.has(index));
}

/**
 * @param {{label: string, picture: string, side: number, colour: string,
 *   onStroke: (picture: string) => void, onDone: () => void}} props
 */
export function Grid({ label, picture, side, colour, onStroke, onDone }) {
  const [focused, setFocused] = useState(0);
  const cells = spread(picture, side);
  /** Whether the stroke under way fills or clears, and the cell that it has got to; null between strokes. */
  const stroke = useRef(/** @type {{fills: boolean, at: [number, number]} | null} */ (null));

  /** @type {(indices: number[], filled: boolean) => void} */
  function set(indices, filled) {
    if (indices.every((index) => cells[index] === filled)) return;
    for (const index of indices) cells[index] = filled;
    onStroke(cells.map((cell, at) => `${at && at % side === 0 ? "\n" : ""}${cell ? "#" : "."}`).join(""));
  }

  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function draw({ type, button, clientX, clientY, currentTarget, pointerId }) {
    const box = currentTarget.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * side);
    const y = Math.floor(((clientY - box.top) / box.height) * side);
    if (type === "pointerdown" && button === 0) {
      stroke.current = { fills: !cells[y * side + x], at: [x, y] };
      currentTarget.setPointerCapture(pointerId);
    }
    if (!stroke.current) return;
    // A quick hand crosses several cells between two events, and may end outside the grid.
    const crossed = [stroke.current.at, ...cellsAlong(stroke.current.at, [x, y])];
    const inside = crossed.filter((cell) => cell.every((place) => place >= 0 && place < side));
    stroke.current.at = [x, y];
    set(
      inside.map(([column, row]) => row * side + column),
      stroke.current.fills,
    );
  }

  function lift() {
    if (stroke.current) onDone();
    stroke.current = null;
  }

  /** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
  function moveFocus(event) {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const [across = 0, down = 0] = step;
    const [x, y] = [clamp((at % side) + across, 0, side - 1), clamp(Math.floor(at / side) + down, 0, side - 1)];
    buttons[y * side + x]?.focus();
  }

  return (
    <fieldset
      class="shape-grid"
      aria-label={label}
      style={{ "--side": side, "--colour": colour }}
      onPointerDown={draw}
      onPointerMove={draw}
      onPointerUp={lift}
      onPointerCancel={lift}
      onKeyDown={moveFocus}
    >
      {cells.map((filled, index) => (
        <button
          key={index}
          type="button"
          aria-label={`Row ${Math.floor(index / side) + 1}, column ${(index % side) + 1}`}
          aria-pressed={filled}
          tabIndex={index === focused ? 0 : -1}
          onFocus={() => setFocused(index)}
          onClick={({ detail }) => {
            if (detail) return; // a pointer's click, which `draw` has dealt with
            set([index], !filled);
            onDone();
          }}
        />
      ))}
    </fieldset>
  );
}
