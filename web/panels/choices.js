import { effect, signal } from "@preact/signals";
import { inputsGiven } from "../app/state.js";

/**
 * A choice made in a panel, which lasts while other panels are open and goes back to `initial` with the next input.
 * @template T
 * @param {T} initial
 */
export function choicePerInput(initial) {
  const choice = signal(initial);
  effect(() => {
    inputsGiven.value;
    choice.value = initial;
  });
  return choice;
}
