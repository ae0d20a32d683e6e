// The ways back to an input that was replaced.

import { opening } from "../app/address.js";
import { borrowedFrom, forget, goBack, wayBack } from "../app/inputs.js";

const BACK = "Back to your last input";

/**
 * The pressed button is about to go, so a key press moves the focus to the input. After a tap, that would only raise
 * the on-screen keyboard.
 * @param {{act: () => void, children: string}} props
 */
const Action = ({ act, children }) => (
  <button
    type="button"
    class="link"
    onClick={({ detail }) => {
      act();
      if (detail === 0) document.getElementById("jets")?.focus();
    }}
  >
    {children}
  </button>
);

/** For the line under the box. The notice about a link makes its own offer. */
export const WayBack = () =>
  wayBack.value && borrowedFrom.value !== "link" ? (
    <span class="way-back">
      <Action act={goBack}>{BACK}</Action>
      <Action act={forget}>Forget it</Action>
    </span>
  ) : null;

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
