/**
 * The cells that a straight stroke covers after its first: from [0, 0] to [3, 1], they are [1, 0], [2, 1] and [3, 1].
 * @type {(from: [number, number], to: [number, number]) => [number, number][]}
 */
export function cellsAlong([x, y], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  return Array.from({ length: steps }, (_, step) => [
    x + Math.round(((toX - x) * (step + 1)) / steps),
    y + Math.round(((toY - y) * (step + 1)) / steps),
  ]);
}
