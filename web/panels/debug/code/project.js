// The files in the editor. The user's own are kept in the browser; a sample only stands in front of them.

import sandbox from "rockfall:sandbox";
import { batch, computed, signal } from "@preact/signals";
import { grouped } from "../../../app/format.js";
import { borrow, giveBack } from "../../../app/inputs.js";
import { OPENING, PUZZLE_RULES, state } from "../../../app/state.js";
import { storedSignal } from "../../../app/storage.js";
import { call, Refusal } from "../../../runtime/python.js";

/**
 * @typedef {object} Project
 * @property {Record<string, string>} files Texts by name.
 * @property {string} open The file in the editor.
 * @property {string} main The file to run, or empty for the likeliest.
 * @property {string} arguments For its command line, with spaces between.
 * @property {string} call Code to run after it, for a solver that calls nothing itself.
 */

const FIRST_NAME = "solver.py";

/** @type {(text: string, name?: string) => Project} */
const projectOf = (text, name = FIRST_NAME) => ({
  files: { [name]: text },
  open: name,
  main: "",
  arguments: "",
  call: "",
});

// What was stored must have every field of the initial value, so that names no file.
const own = storedSignal("debug.code", /** @type {Project} */ ({ ...projectOf(""), files: {} }), { inStep: true });

/** The sample on show, with any edits. */
export const sample = signal(/** @type {Project | null} */ (null));

/** A sample on the user's input would print their answers, and the puzzle's example is too short to show most bugs. */
const SAMPLE_INPUT = OPENING.examples.reduce((one, other) => (other.text.length > one.text.length ? other : one)).text;

/** @type {(code: string, name: string) => void} */
export function showSample(code, name) {
  batch(() => {
    borrow("example", { input: SAMPLE_INPUT, rules: PUZZLE_RULES });
    sample.value = projectOf(code, name);
  });
}

export function leaveSample() {
  batch(() => {
    if (sample.peek()) giveBack("example");
    sample.value = null;
  });
}

state.input.subscribe((input) => {
  if (input !== SAMPLE_INPUT) sample.value = null;
});

export const project = computed(() => sample.value ?? own.value);

/** @param {Project} shown */
export const isBlank = ({ files }) => Object.values(files).every((text) => !text.trim());

/** What the last paste, file or removal took away, until the next change. */
export const lost = signal(/** @type {{what: string, before: Project} | null} */ (null));

/** @param {Partial<Project>} changes */
export function change(changes) {
  (sample.peek() ? sample : own).value = { ...project.peek(), ...changes };
}

/** Whether these files are within the debugger's limit. @param {Project["files"]} files */
export const fitsLimit = (files) => Object.values(files).join("").length <= sandbox.limits.code;

export const TOO_LONG = `That is too much code: the debugger takes ${grouped(sandbox.limits.code)} characters in all.`;

/** @type {(name: string, text: string) => void} */
export function editFile(name, text) {
  batch(() => {
    change({ files: { ...project.peek().files, [name]: text } });
    lost.value = null;
  });
}

/**
 * Opens a text as one of the user's own files. One with no name takes the place of the open file.
 * @param {string} text
 * @param {string} [fileName]
 */
export async function addCode(text, fileName) {
  const notebook = /\.ipynb$/i.test(fileName ?? "") || (!fileName && text.trimStart().startsWith("{"));
  const code = notebook ? await call("programs.script_of", { notebook: text }) : text.replace(/\r\n?/g, "\n");
  const before = own.peek();
  const name = fileName ?? (notebook ? "solver.ipynb" : before.open);
  const files = { ...(isBlank(before) ? {} : before.files), [name]: code };
  if (!fitsLimit(files)) throw new Refusal(TOO_LONG);
  const replaced = before.files[name]?.trim() && before.files[name] !== code;
  batch(() => {
    leaveSample();
    own.value = isBlank(before)
      ? projectOf(code, name)
      : { ...before, files, open: name, call: replaced ? "" : before.call };
    lost.value = replaced ? { what: `${name} was replaced.`, before } : null;
  });
}

/** @param {string} name */
export function removeFile(name) {
  const before = own.peek();
  const { [name]: text, ...files } = before.files;
  const [first] = Object.keys(files);
  batch(() => {
    lost.value = text?.trim() ? { what: `${name} was removed.`, before } : null;
    if (!first) own.value = projectOf("");
    else own.value = { ...before, files, open: before.open in files ? before.open : first, main: "", call: "" };
  });
}

export function undoLoss() {
  batch(() => {
    own.value = lost.peek()?.before ?? own.peek();
    leaveSample();
    lost.value = null;
  });
}
