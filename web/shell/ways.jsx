// The two ways in for a visitor who has come for more than the answers.
import { batch, computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { giveBack, ownInput } from "../app/inputs.js";
import { openLesson, openPanel, setNoSpoilers, state } from "../app/state.js";
import { storedSignal } from "../app/storage.js";
import { Icon } from "../ui/icons.jsx";
import "./ways.css";

const stuck = storedSignal("stuck", false, { tabOnly: true });

/** Whether a visitor who is stuck has yet to give their input. */
export const askingForInput = computed(() => stuck.value && state.panel.value === "debug" && !ownInput.value);

export function stopAsking() {
  stuck.value = false;
}

/** The answers are hidden first, so that the input can be pasted safely. */
function getUnstuck() {
  batch(() => {
    setNoSpoilers(true);
    giveBack();
    stuck.value = !ownInput.value;
    openPanel("debug");
  });
}

/** @param {{icon: import("../ui/icons.jsx").IconName, name: string, hint: string, onClick: () => void}} props */
const Way = ({ icon, name, hint, onClick }) => (
  <button type="button" aria-describedby={`way-${icon}`} onClick={onClick}>
    <Icon name={icon} />
    <strong>{name}</strong>
    <span id={`way-${icon}`} aria-hidden="true">
      {hint}
    </span>
  </button>
);

export const WaysIn = () => (
  <div class="ways">
    <Way icon="bug" name="I'm stuck" hint="Find your bug, with the answers hidden" onClick={getUnstuck} />
    <Way icon="cycle" name="How does it work?" hint="Learn the method in ten minutes" onClick={() => openLesson()} />
  </div>
);

/** Stands over the input's box while `askingForInput`. */
export function InputRequest() {
  useEffect(() => {
    const box = document.getElementById("jets");
    box?.focus();
    return () => {
      // What is typed after a whole input is meant for the panel. A single jet is the start of a typed one.
      const pasted = document.activeElement === box && state.input.peek().length > 1;
      if (pasted) /** @type {HTMLElement | null} */ (document.querySelector("#panel textarea"))?.focus();
    };
  }, []);
  return (
    <p class="input-request" id="input-request">
      <strong>First, paste your puzzle input.</strong>{" "}
      <span class="muted">The answers will stay hidden, and it never leaves your browser.</span>{" "}
      <button type="button" class="link" onClick={stopAsking}>
        I'm working on the example
      </button>
    </p>
  );
}
