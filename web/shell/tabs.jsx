// The deeper tools, one at a time. Choosing the open one closes it.
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { messageOf } from "../app/solver.js";
import { openPanel, state } from "../app/state.js";
import { reveal } from "../app/theme.js";
import { Trouble } from "../ui/controls.jsx";
import { PANELS, TABS } from "./panels.js";
import "./tabs.css";

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function moveFocus(event) {
  const tabs = [...event.currentTarget.querySelectorAll("button")];
  const at = tabs.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  tabs.at(to % tabs.length)?.focus();
}

export function Tabs() {
  const open = PANELS.find((panel) => panel === state.panel.value);
  const tools = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    const low = (tools.current?.getBoundingClientRect().top ?? 0) > innerHeight / 2;
    if (open && low) reveal(tools.current, "start");
  }, [open]);

  return (
    <section ref={tools} class="tools" aria-label="Tools">
      <div class="tabs" role="tablist" aria-label="Tools" onKeyDown={moveFocus}>
        {PANELS.map((panel) => (
          <button
            key={panel}
            id={`tab-${panel}`}
            type="button"
            role="tab"
            aria-label={TABS[panel].name}
            aria-selected={panel === open}
            aria-controls={panel === open ? "panel" : undefined}
            tabIndex={panel === (open ?? PANELS[0]) ? 0 : -1}
            onClick={() => openPanel(panel === open ? null : panel)}
          >
            {TABS[panel].name}
            <span aria-hidden="true">{TABS[panel].hint}</span>
          </button>
        ))}
      </div>
      {open && (
        <div id="panel" class="panel" role="tabpanel" tabIndex={-1} aria-labelledby={`tab-${open}`}>
          <h2 class="visually-hidden">{TABS[open].name}</h2>
          <Guarded key={open} Panel={TABS[open].Panel} />
        </div>
      )}
    </section>
  );
}

/**
 * A fault in a panel must not take the page with it.
 * @param {{Panel: import("preact").FunctionComponent}} props
 */
function Guarded({ Panel }) {
  const [error] = useErrorBoundary(reportError);
  return error ? <Trouble message={messageOf(error)} /> : <Panel />;
}
