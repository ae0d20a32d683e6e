// Sharing's place on the page: two buttons in the header.
import { useLayoutEffect, useState } from "preact/hooks";
import { opening } from "../app/address.js";
import { inputsGiven, state } from "../app/state.js";
import { Dialog } from "../ui/controls.jsx";
import { Icon } from "../ui/icons.jsx";
import { Export } from "./export.jsx";
import { Share } from "./share.jsx";
import "./sharing.css";

/**
 * A button that opens a dialog. It pauses play, so that the moment shared is the one on show.
 * @param {{name: string, icon: import("../ui/icons.jsx").IconName, children: import("preact").ComponentChildren}} props
 */
function Opener({ name, icon, children }) {
  const [open, setOpen] = useState(false);
  // What was pressed for one input must not go on to act on another.
  useLayoutEffect(() => setOpen(false), [inputsGiven.value, opening.value]);
  function show() {
    state.playing.value = false;
    setOpen(true);
  }
  return (
    <>
      <button
        type="button"
        class="quiet sharing-opener"
        title={name}
        aria-haspopup="dialog"
        disabled={opening.value}
        onClick={show}
      >
        <Icon name={icon} />
        <span class="wide-only">{name}</span>
      </button>
      <Dialog title={`${name} this moment`} open={open} onClose={() => setOpen(false)}>
        {children}
      </Dialog>
    </>
  );
}

export const Sharing = () => (
  <>
    <Opener name="Share" icon="share">
      <Share />
    </Opener>
    <Opener name="Export" icon="image">
      <Export />
    </Opener>
  </>
);
