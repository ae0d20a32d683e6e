// What went wrong, in words for the page.
import { Refusal } from "../runtime/python.js";

/** @param {unknown} error */
export const isAbort = (error) => Object(error).name === "AbortError";

/** @param {unknown} error */
export const messageOf = (error) =>
  error instanceof Refusal ? error.message : `Something went wrong: ${Object(error).message}`;
