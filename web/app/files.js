// Files in and out.
import { call, Refusal } from "../runtime/python.js";
import { OPENING } from "./state.js";

/**
 * @param {string} name
 * @param {BlobPart} data
 * @param {string} type
 */
export function download(name, data, type) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read the blob only after the user has chosen where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} what
 * @param {number} bytes
 */
export function refuseIfLarge(what, bytes) {
  if (bytes <= OPENING.maxBytes) return;
  const limit = Math.round(OPENING.maxBytes / 1e6);
  throw new Refusal(`${what} is larger than ${limit} MB, the most that Rockfall reads.`);
}

/**
 * A file's text. Rejects with a Refusal if it is too large (unread), unreadable or not text.
 * @param {File} file
 */
export async function readText(file) {
  refuseIfLarge(`“${file.name}”`, file.size);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Refusal(`“${file.name}” could not be read. Is it a folder?`);
  });
  return await call("solving.text_of", { data: new Uint8Array(buffer) });
}
