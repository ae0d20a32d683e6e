/**
 * A stretch moved to a fixed row, unless it holds the floor. The painter merges thin rows by their place in the
 * tower, which would make equal stretches look unlike.
 * @type {(stretch: import("../../runtime/bridge.js").Stretch) => import("../../runtime/bridge.js").Stretch}
 */
export const aligned = (stretch) => (stretch.low > 0n ? { ...stretch, low: 1n } : stretch);
