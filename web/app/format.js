// Counts as the page writes them. It is in English, whatever the browser's language.
const NUMBERS = new Intl.NumberFormat("en-US");
const PLURALS = new Intl.PluralRules("en-US");

/** @param {number | bigint} count */
export const grouped = (count) => NUMBERS.format(count);

/**
 * A count in about `digits` digits at most: a power of ten as such, else with its middle left out, as in
 * "15,142…714,288", or with only its end, "…714,288". Use it only where the size is told some other way.
 * @param {number | bigint} count
 */
export function shortened(count, digits = 15) {
  const text = String(count);
  if (text.length <= digits) return grouped(count);
  if (/^10+$/.test(text)) return `10^${text.length - 1}`;
  const groups = grouped(count).split(",");
  return `${digits > 9 ? groups.slice(0, 2) : ""}…${groups.slice(-2)}`;
}

/**
 * What `shortened` leaves unsaid, such as "101 digits", or "".
 * @param {number | bigint} count
 */
export const sizeOf = (count, digits = 15) =>
  shortened(count, digits).includes("…") ? `${String(count).length} digits` : "";

/**
 * A count that fits in a sentence: "2,022", "10^100" or "15,142…714,288 (101 digits)".
 * @param {number | bigint} count
 */
export function brief(count, digits = 15) {
  const size = sizeOf(count, digits);
  return shortened(count, digits) + (size && ` (${size})`);
}

/**
 * @param {number | bigint} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${brief(count)} ${noun}${PLURALS.select(Number(count)) === "one" ? "" : "s"}`;
