// What the forms that save a file have in common.
import { call, Refusal } from "../runtime/python.js";

/**
 * The count in a form's field. A refusal names the field by its label.
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function readCount(form, name, signal) {
  const field = /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const label = `“${field.labels?.[0]?.textContent?.trim()}”`;
  if (!field.value.trim()) throw new Refusal(`${label} is empty. Type a number there.`);
  return call("solving.count", { text: field.value }, { signal }).catch((error) => {
    throw error instanceof Refusal ? new Refusal(`${label}: ${error.message}`) : error;
  });
}

/**
 * For `onClickCapture`. The second click of a double click would save a second file, or land on Cancel.
 * @param {MouseEvent} event
 */
export function ignoreSecondClick(event) {
  if (event.detail < 2 || !(event.target instanceof Element && event.target.closest("button"))) return;
  event.preventDefault();
  event.stopPropagation();
}
