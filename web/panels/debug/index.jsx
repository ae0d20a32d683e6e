// The Debug panel: takes whatever a stuck person has, and shows the view that suits it.
import { useLayoutEffect } from "preact/hooks";
import { useOtherText } from "../../app/panel.js";
import { Trouble } from "../../ui/feedback.jsx";
import { Hints } from "../lesson/hints.jsx";
import { CodeDebugger } from "./code/index.jsx";
import { refusal, take, view } from "./evidence.js";
import { Printed } from "./fields.jsx";
import { KeyLab, labSought } from "./lab.jsx";
import "./debug.css";

const VIEWS = {
  printed: { name: "Answer or output", View: Printed },
  code: { name: "Python code", View: CodeDebugger },
  hints: { name: "Nothing yet", View: Hints },
  lab: { name: "Key lab", View: KeyLab },
};

/** @param {{of: import("./evidence.js").View}} props */
const ViewButton = ({ of }) => (
  <button
    type="button"
    aria-pressed={view.value === of}
    onClick={() => {
      view.value = of;
      refusal.value = "";
    }}
  >
    {VIEWS[of].name}
  </button>
);

export function DebugPanel() {
  useOtherText(take);
  useLayoutEffect(() => {
    if (labSought.value) view.value = "lab";
  }, [labSought.value]);
  const { View } = VIEWS[view.value] ?? VIEWS.printed;

  return (
    <div class="debug stack">
      <div class="debug-views">
        <fieldset>
          <legend>What do you have?</legend>
          <div class="debug-switch">
            <ViewButton of="printed" />
            <ViewButton of="code" />
            <ViewButton of="hints" />
          </div>
        </fieldset>
        <div class="debug-switch">
          <ViewButton of="lab" />
        </div>
      </div>
      <Trouble message={refusal.value} />
      <View />
    </div>
  );
}
