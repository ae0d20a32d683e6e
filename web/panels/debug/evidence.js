// What the user has given Debug, and which of its views is open. Both survive a reload.
import { batch, effect, signal } from "@preact/signals";
import { isAbort, messageOf } from "../../app/errors.js";
import { refuseIfLarge } from "../../app/files.js";
import { replaceInput } from "../../app/inputs.js";
import { storedSignal } from "../../app/storage.js";
import { isPattern } from "../../app/texts.js";
import { kindOf } from "./kinds.js";

/** @typedef {"printed" | "hints" | "lab"} View */

export const view = storedSignal("debug.view", /** @type {View} */ ("printed"), { tabOnly: true });

export const BLANK = { part1: "", part2: "", output: "", start: "", period: "", gain: "", cycles: "", remainder: "" };

/** A longer output would take the browser's room for the user's input. */
const LONGEST_STORED = 1_000_000;

const stored = storedSignal("debug.fields", BLANK, { tabOnly: true });

export const typed = signal(stored.peek());

effect(() => {
  stored.value = typed.value.output.length > LONGEST_STORED ? { ...typed.value, output: "" } : typed.value;
});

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
    if (isPattern(text)) {
      replaceInput(text);
    } else if (kind === "other code") {
      refusal.value =
        "That looks like code in another language, and this page runs only Python. Paste what your program prints, or test it on your computer with the command “rockfall check”.";
    } else if (text.trim()) {
      type(kind.startsWith("part") ? { [kind]: text.trim() } : { output: text });
      view.value = "printed";
    }
  });
