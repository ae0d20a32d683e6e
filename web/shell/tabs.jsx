// The deeper tools, one at a time. Choosing the open one closes it.
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../app/errors.js";
import { openPanel } from "../app/state.js";
import { IconButton } from "../ui/controls.jsx";
import { Trouble } from "../ui/feedback.jsx";
import { PANELS, panelOnShow, TABS } from "./panels.js";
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
  const open = panelOnShow.value;
  const last = useRef(open);
  useLayoutEffect(() => {
    if (open === last.current) return;
    // The page folds or unfolds, and may take with it the button that had the focus.
    if (!document.activeElement?.checkVisibility?.() || document.activeElement === document.body) {
      document.getElementById(`tab-${open ?? last.current}`)?.focus({ preventScroll: true });
    }
    if (open) scrollTo(0, 0);
    last.current = open;
  }, [open]);

  return (
    <section class="tools" aria-label="Tools">
      <div class="tabs" role="tablist" aria-label="Tools" onKeyDown={moveFocus}>
        {PANELS.map((panel) => (
          <button
            key={panel}
            id={`tab-${panel}`}
            type="button"
            role="tab"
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
      {open && <IconButton icon="close" label="Close the panel" onClick={() => openPanel(null)} />}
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
