// Whose input a verdict is about. One on the example is easily taken for one on the user's own puzzle.
import { borrowedFrom, giveBack, ownInput } from "../../app/inputs.js";
import { isPuzzle, OPENING, state } from "../../app/state.js";

/** What the page shows in place of the user's own input, if anything. */
function standIn() {
  const example = OPENING.examples.find(({ text }) => text === state.input.value.trim());
  if (example) return example === OPENING.examples[0] ? "the puzzle’s example" : `the example “${example.name}”`;
  return borrowedFrom.value && `a pattern from the ${borrowedFrom.value}`;
}

const UseOwn = () => (
  <button type="button" class="link" onClick={() => giveBack()}>
    Use my input
  </button>
);

/** Asks for the user's input, while there is no verdict yet. */
export function InputFirst() {
  const shown = standIn();
  return shown ? (
    <p class="notice debug-input-first" data-testid="input-first">
      {ownInput.value ? <UseOwn /> : <strong>First, paste your puzzle input</strong>}
      {ownInput.value ? " first." : " at the top of the page."} For now the page holds {shown}.
    </p>
  ) : null;
}

/**
 * Stands beside a verdict.
 * @param {{anyRules?: boolean}} props Without `anyRules`, the verdict is under the puzzle's rules, whatever the page's.
 */
export function Basis({ anyRules = false }) {
  const shown = standIn();
  if (!shown && isPuzzle.value) return null;
  return (
    <p class="notice warn" data-testid="basis">
      {!isPuzzle.value &&
        (anyRules
          ? "This is judged under rules that are not the puzzle’s. "
          : "Code is judged under the puzzle’s rules, not the changed ones on this page. ")}
      {shown && `This is judged on ${shown}, not on your input. `}
      {shown && (ownInput.value ? <UseOwn /> : "Paste yours at the top of the page.")}
    </p>
  );
}
