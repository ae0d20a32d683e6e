// The four stages of a solver, in order: how far it is right, and where it first goes wrong.
import { Icon } from "../../ui/icons.jsx";
import "./verdict.css";

/** @typedef {NonNullable<import("../../runtime/bridge.js").Finding["stage"]>} Stage */

/** @type {[Stage, string][]} */
const STAGES = [
  ["reading", "Reading"],
  ["simulation", "Simulation"],
  ["cycle", "Cycle"],
  ["sum", "Sum"],
];

/** @param {{stage: Stage | null, cleared: readonly Stage[], hedged?: boolean}} props */
export const Stages = ({ stage, cleared, hedged = false }) => (
  <ol class="debug-steps" aria-label="The stages of your solver" data-testid="stages" data-stage={stage ?? "none"}>
    {STAGES.map(([name, words]) => {
      const wrong = name === stage;
      const right = !wrong && cleared.includes(name);
      return (
        <li key={name} data-tone={wrong ? (hedged ? "warn" : "bad") : right ? "good" : ""}>
          {(wrong || right) && <Icon name={right ? "check" : hedged ? "help" : "close"} />}
          {words}
          <span class="visually-hidden">: {wrong ? "goes wrong here" : right ? "right" : "not known"}</span>
        </li>
      );
    })}
  </ol>
);
