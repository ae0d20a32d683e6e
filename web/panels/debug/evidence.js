// What the user has given Debug, and which of its views is open. Both survive a reload.
import { batch, effect, signal } from "@preact/signals";
import { isAbort, messageOf } from "../../app/errors.js";
import { refuseIfLarge } from "../../app/files.js";
import { replaceInput } from "../../app/inputs.js";
import { storedSignal } from "../../app/storage.js";
import { isPattern } from "../../app/texts.js";
import { addCode } from "./code/project.js";
import { kindOf } from "./kinds.js";

/** @typedef {"printed" | "code" | "hints" | "lab"} View */

export const view = storedSignal("debug.view", /** @type {View} */ ("printed"), { tabOnly: true });

export const BLANK = {
  ...{ part1: "", part2: "", example1: "", example2: "", output: "" },
  ...{ start: "", period: "", gain: "", cycles: "", remainder: "" },
};

/** A longer output would take the browser's room for the user's input. */
const LONGEST_STORED = 1_000_000;

const stored = storedSignal("debug.fields", BLANK, { tabOnly: true });

export const typed = signal(stored.peek());

effect(() => {
  stored.value = typed.value.output.length > LONGEST_STORED ? { ...typed.value, output: "" } : typed.value;
});

/** Whether the fields were just filled at one go, so that the verdict should come into view. */
export const pasted = signal(false);

/** Why the last paste or file was not taken. */
export const refusal = signal("");

/** @param {Partial<typeof BLANK>} change */
export function type(change) {
  batch(() => {
    typed.value = { ...typed.peek(), ...change };
    refusal.value = "";
  });
}

/** Shows why `action` fails, if it does. @param {() => Promise<unknown>} action */
export async function attempt(action) {
  refusal.value = "";
  try {
    await action();
  } catch (problem) {
    if (!isAbort(problem)) refusal.value = messageOf(problem);
  }
}

/**
 * Puts a whole pasted text or file where it belongs, and shows that view.
 * @param {string} text
 * @param {string} [fileName]
 */
export const take = (text, fileName) =>
  attempt(async () => {
    refuseIfLarge("The text", text.length);
    const kind = kindOf(text, fileName);
    if (kind === "python") {
      view.value = "code";
      await addCode(text, fileName);
    } else if (isPattern(text)) {
      replaceInput(text);
    } else if (kind === "other code") {
      refusal.value =
        "That looks like code in another language, and this page runs only Python. Paste what your program prints, or test it on your computer with the command “rockfall check”.";
    } else if (fileName && view.peek() === "code") {
      await addCode(text, fileName); // Data that the solver reads, such as its shapes.
    } else if (text.trim()) {
      type({ [kind]: kind === "output" ? text : text.trim() });
      view.value = "printed";
      pasted.value = true;
    }
  });
