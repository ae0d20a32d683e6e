// The ways back to an input that was replaced.

import { signal } from "@preact/signals";
import { opening } from "../app/address.js";
import { borrowedFrom, bringBack, forget, goBack, wayBack } from "../app/inputs.js";
import { inputsGiven } from "../app/state.js";

const BACK = "Back to your last input";

/**
 * The pressed button is about to go, so a key press moves the focus to the input. After a tap, that would only raise
 * the on-screen keyboard.
 * @param {{act: (event: MouseEvent) => void, quiet?: boolean, children: string}} props
 */
const Action = ({ act, quiet, children }) => (
  <button
    type="button"
    class={quiet ? "link forget" : "link"}
    onClick={(event) => {
      act(event);
      if (event.detail === 0) document.getElementById("jets")?.focus();
    }}
  >
    {children}
  </button>
);

/** The input last forgotten, held in memory in case that was a slip, until another is given. */
const forgotten = signal(/** @type {import("../app/ownership.js").Puzzle | undefined} */ (undefined));
inputsGiven.subscribe(() => {
  forgotten.value = undefined;
});

/** The second click of a double click must not take the next input too. @param {MouseEvent} event */
function forgetOne({ detail }) {
  const puzzle = wayBack.value;
  if (detail > 1) return;
  forget();
  forgotten.value = puzzle;
}

/** For the line under the box. The notice about a link makes its own offer. */
export function WayBack() {
  const slip = forgotten.value;
  if (!(wayBack.value || slip) || borrowedFrom.value === "link") return null;
  return (
    <span class="way-back">
      {wayBack.value && <Action act={goBack}>{BACK}</Action>}
      {wayBack.value && (
        <Action act={forgetOne} quiet>
          Forget it
        </Action>
      )}
      {slip && (
        <span role="status">
          Forgotten. <Action act={() => bringBack(slip)}>Undo</Action>
        </span>
      )}
    </span>
  );
}

/** Says that a link is opening, or that the visitor's own input is waiting for them. */
export function LinkNotice() {
  if (!opening.value && !(wayBack.value && borrowedFrom.value === "link")) return null;
  return (
    <div class="notice row" role="status" data-testid="link-notice">
      <span>{opening.value ? "Opening the link…" : "This input is from a link. Your own is kept."}</span>
      {!opening.value && <Action act={goBack}>{BACK}</Action>}
    </div>
  );
}
