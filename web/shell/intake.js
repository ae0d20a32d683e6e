// Takes each paste, drop and picked file that no field wants, and hands it to whom it is meant for.
import { signal } from "@preact/signals";
import { openLessonAt } from "../app/address.js";
import { messageOf } from "../app/errors.js";
import { readText, refuseIfLarge } from "../app/files.js";
import { replaceInput } from "../app/inputs.js";
import { readLink, showLink } from "../app/link.js";
import { taker } from "../app/panel.js";
import { loadInput } from "../app/search.js";
import { inputsGiven, OPENING, openPanel } from "../app/state.js";
import { isLink, isPattern, lessonStepIn } from "../app/texts.js";
import { take as takeEvidence } from "../panels/debug/evidence.js";
import { kindOf } from "../panels/debug/kinds.js";
import { isIn, isTyping } from "../ui/typing.js";

/** Whether a file is being held over the page. */
export const dragging = signal(false);

/** Why a file that was dropped beside an open panel could not be read, or "". */
export const unreadFile = signal("");

/** Takes a whole text for the input, or opens it if it is a link, whichever copy of Rockfall made it. */
function takeAsInput(/** @type {string} */ text) {
  if (text.length > OPENING.maxBytes) loadInput(async () => refuseIfLarge("That text", text.length));
  else if (isLink(text)) loadInput(async (signal) => showLink(await readLink(text, signal)));
  else if (lessonStepIn(text)) openLessonAt(lessonStepIn(text));
  else replaceInput(text);
}

/** @param {File} file */
export function openFile(file) {
  if (isCode("", file.name)) return void takeFiles([file]);
  loadInput(async (signal) => {
    const text = await readText(file);
    signal.throwIfAborted();
    takeAsInput(text);
  });
}

/** @type {(text: string, fileName?: string) => boolean} */
const isCode = (text, fileName) => kindOf(text, fileName) === "python";

/** Python code is of use to Debug alone, so it opens that panel. @type {import("../app/panel.js").Taker} */
function takeForDebug(text, fileName) {
  openPanel("debug");
  takeEvidence(text, fileName);
}

/**
 * What is neither a pattern nor a link goes to the open panel, if it wants it.
 * @type {(text: string, fileName?: string, panel?: import("../app/panel.js").Taker | null) => void}
 */
export function take(text, fileName, panel = taker.peek()) {
  unreadFile.value = "";
  if (text.length > OPENING.maxBytes) takeAsInput(text);
  else if (isCode(text, fileName)) takeForDebug(text, fileName);
  else if (panel && !(isPattern(text) || isLink(text) || lessonStepIn(text))) panel(text, fileName);
  else takeAsInput(text);
}

/** While a panel takes text, the files may all be meant for it, so the answers stay. @param {File[]} files */
async function takeFiles(files) {
  const panel = files.some(({ name }) => isCode("", name)) ? takeForDebug : taker.peek();
  if (files[0] && !panel) return openFile(files[0]);
  const given = inputsGiven.peek();
  const texts = await Promise.allSettled(files.map(readText));
  if (given !== inputsGiven.peek()) return;
  for (const [index, text] of texts.entries()) {
    if (text.status === "fulfilled") take(text.value, files[index]?.name, panel);
  }
  const refused = texts.find((text) => text.status === "rejected");
  unreadFile.value = refused ? messageOf(refused.reason) : "";
}

export function listenForInput() {
  inputsGiven.subscribe(() => {
    unreadFile.value = "";
  });

  document.addEventListener("paste", (event) => {
    // A menu has no use for a paste, though it keeps the focus after a choice.
    const elsewhere = isTyping(event) && (isIn(event, "dialog") || !isIn(event, "#jets, select"));
    if (event.defaultPrevented || elsewhere) return;
    event.preventDefault();
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A file manager puts a file's name beside the file.
    if (file && (!text || text.trim().endsWith(file.name))) takeFiles([file]);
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
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length || event.defaultPrevented) return;
    event.preventDefault();
    takeFiles(files);
  });
}
