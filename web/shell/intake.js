// Takes each paste, drop and picked file that no field wants, and hands it to whom it is meant for.
import { signal } from "@preact/signals";
import { openLessonAt } from "../app/address.js";
import { readText, refuseIfLarge } from "../app/files.js";
import { replaceInput } from "../app/inputs.js";
import { readLink, showLink } from "../app/link.js";
import { taker } from "../app/panel.js";
import { loadInput } from "../app/search.js";
import { inputsGiven, OPENING } from "../app/state.js";
import { isLink, isPattern, lessonStepIn } from "../app/texts.js";
import { isIn, isTyping } from "../ui/typing.js";

/** Whether a file is being held over the page. */
export const dragging = signal(false);

/** Takes a whole text for the input, or opens it if it is a link, whichever copy of Rockfall made it. */
export function takeAsInput(/** @type {string} */ text) {
  if (text.length > OPENING.maxBytes) loadInput(async () => refuseIfLarge("That text", text.length));
  else if (isLink(text)) loadInput(async (signal) => showLink(await readLink(text, signal)));
  else if (lessonStepIn(text)) openLessonAt(lessonStepIn(text));
  else replaceInput(text);
}

/** @param {File} file */
export function openFile(file) {
  loadInput(async (signal) => {
    const text = await readText(file);
    signal.throwIfAborted();
    takeAsInput(text);
  });
}

/** What is neither a pattern nor a link goes to the open panel, if it wants it. @type {(text: string, fileName?: string) => void} */
export function take(text, fileName) {
  const panel = taker.peek();
  const forInput = text.length > OPENING.maxBytes || isPattern(text) || isLink(text) || lessonStepIn(text);
  if (panel && !forInput) panel(text, fileName);
  else takeAsInput(text);
}

/** The answers stay while the file is read, since it may be meant for the panel. @param {File} file */
async function takeFile(file) {
  if (!taker.peek()) return openFile(file);
  const given = inputsGiven.peek();
  const reading = readText(file);
  const text = await reading.catch(() => null);
  if (given !== inputsGiven.peek()) return;
  if (text === null) loadInput(() => reading);
  else take(text, file.name);
}

export function listenForInput() {
  document.addEventListener("paste", (event) => {
    // A menu has no use for a paste, though it keeps the focus after a choice.
    const elsewhere = isTyping(event) && (isIn(event, "dialog") || !isIn(event, "#jets, select"));
    if (event.defaultPrevented || elsewhere) return;
    event.preventDefault();
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A file manager puts a file's name beside the file.
    if (file && (!text || text.trim().endsWith(file.name))) takeFile(file);
    else if (text.trim()) take(text);
  });

  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    dragging.value = Boolean(hasFiles(event)) && !event.defaultPrevented;
    if (hasFiles(event)) event.preventDefault();
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) dragging.value = false;
  });
  document.addEventListener("drop", (event) => {
    dragging.value = false;
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    takeFile(file);
  });
}
