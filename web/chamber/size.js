import { signal } from "@preact/signals";

/**
 * The stage's canvas, in units that grow with the page's text: each is `scale` CSS pixels and
 * `density` device pixels.
 */
export const stageSize = signal({ width: 480, height: 560, scale: 1, density: 1 });
