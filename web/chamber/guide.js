// What a panel that uses the chamber as its picture may change in it. It puts each back when it is done.
import { signal } from "@preact/signals";

/** Painted over the tower, and again whenever a signal that it reads changes. */
export const annotation = signal(/** @type {import("./scene.js").Layer | null} */ (null));

/** Whether the bars beside the tower, and the timeline, tell the lead-in from the cycles. */
export const marksCycles = signal(true);

/** Leaves out the Go to fields and, in one column, all of the controls. */
export const guided = signal(false);
