// The name, the switches that hold for the whole page, and the help overlay.

import { setNoSpoilers, state } from "../app/state.js";
import { dark, toggleTheme } from "../app/theme.js";
import { Sharing } from "../sharing/index.jsx";
import { Dialog, IconButton } from "../ui/controls.jsx";
import { helping, KEYS } from "./keys.js";
import "./header.css";

/** @param {boolean} open */
const setHelp = (open) => () => {
  helping.value = open;
};

export const Header = () => (
  <header class="header">
    <h1>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path class="logo-bar" d="M1 18.5h22V23H1z" />
        <path class="logo-block" d="M1 7.5h9.5V17H1z" />
        <path class="logo-post" d="M15 1h4.5v12H15z" />
      </svg>
      Rockfall
    </h1>
    <p class="tagline muted">A trillion falling rocks, proved.</p>
    <label class="switch" title="Hides the answers everywhere on the page">
      <input
        type="checkbox"
        role="switch"
        checked={state.noSpoilers.value}
        aria-checked={state.noSpoilers.value}
        onChange={({ currentTarget }) => setNoSpoilers(currentTarget.checked)}
      />
      No spoilers
    </label>
    <Sharing />
    <div class="settings">
      <IconButton
        icon={dark.value ? "sun" : "moon"}
        label={dark.value ? "Light theme" : "Dark theme"}
        onClick={toggleTheme}
      />
      <IconButton icon="help" label="Help" keys="?" onClick={setHelp(true)} />
    </div>
    <Dialog title="Keys and gestures" open={helping.value} onClose={setHelp(false)}>
      <Help />
    </Dialog>
  </header>
);

const Help = () => (
  <>
    <p class="muted">
      Over the chamber, drag or turn the wheel to scroll, and pinch or hold <kbd>Ctrl</kbd> with the wheel to zoom.
      Point at a rock to see its jets; click it to go there. Drag the jet tape to wind time by hand.
    </p>
    <div class="help">
      {Object.entries(KEYS).map(([group, bindings]) => (
        <section key={group}>
          <h3 class="eyebrow">{group}</h3>
          <dl>
            {bindings.map(([keys, does]) => (
              <div key={does}>
                <dt>{does}</dt>
                <dd>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  </>
);
