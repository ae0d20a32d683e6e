// What py/rockfall/bridge/debugging.py sends. Places within a picture are in rows above its stretch's `low`.

/**
 * @typedef {import("../../runtime/bridge.js").Stretch} Stretch
 * @typedef {[number, number]} Cell Its column and row.
 *
 * @typedef {object} Step Where a rock is once a move is made.
 * @property {"push" | "blocked" | "fall" | "rest"} kind
 * @property {number} x
 * @property {number} y
 * @property {number} jet The index of the latest jet.
 * @property {"<" | ">" | ""} way Empty for a jet that pushes nothing.
 * @property {boolean} lineBreak Whether that jet is really the input's final line break.
 *
 * @typedef {object} Side One rock's fall onto the tower before it.
 * @property {bigint} rock
 * @property {Stretch} stretch
 * @property {import("../../runtime/bridge.js").Form[]} forms The shapes as this side has them.
 * @property {number} shape
 * @property {Cell} appears
 * @property {Step[]} moves
 * @property {Cell[]} erased
 *
 * @typedef {{true: Side, mistaken: Side, summary: string}} Departure
 * @typedef {{id: string, variant: string, title: string}} Named
 *
 * @typedef {Named & {explanation: string, confirm: string, passes_example: boolean | null,
 *   departure: Departure | null}} Cause
 * @typedef {{jets: string, part: bigint, right: bigint, outcomes: (Named & {answers: bigint[]})[]}} Probe
 * @typedef {"right" | "high" | "low" | "unknown"} Verdict
 *
 * @typedef {{heights: [bigint, bigint, bigint][], side: Side | null}} Log Each is a rock, your height and the true one.
 * @typedef {{true: Stretch, yours: Stretch, missing: Cell[], row: number}} Drawing
 * @typedef {{correct: boolean | null, summary: string, note: string, rock: bigint, log?: Log, drawing?: Drawing}} Output
 *
 * @typedef {object} Report
 * @property {boolean | null} correct
 * @property {Record<string, {verdict: Verdict}>} parts
 * @property {Record<string, string>} errors By part, or "output".
 * @property {Output | null} output
 * @property {Cause[]} causes
 * @property {(Named & {part: bigint})[]} partial
 * @property {Probe | null} probe
 * @property {string} advice
 * @property {bigint} tried
 * @property {bigint} undecided
 * @property {number} share
 *
 * @typedef {object} Trial How a cycle key fares.
 * @property {string} name
 * @property {string} words
 * @property {"right" | "lucky" | "wrong" | "unknown" | "never"} verdict
 * @property {[bigint, bigint] | null} rocks The key is the same after these.
 * @property {bigint | null} answer
 *
 * @typedef {{trials: Trial[], popular: string[], searched: number}} Lab
 * @typedef {{stretch: Stretch, jet: number, keyRows: number, outline: number[] | null, unlike: Cell[]}} State
 * @typedef {{states: [State, State], departure: Departure | null}} LookAlikes
 */

export {};
