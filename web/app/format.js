/** @param {number | bigint} count */
export const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/**
 * A count in about `digits` digits at most: a power of ten as such, else with its middle left out.
 * @param {number | bigint} count
 */
export function brief(count, digits = 15) {
  const text = String(count);
  if (text.length <= digits) return grouped(count);
  if (/^10+$/.test(text)) return `10^${text.length - 1}`;
  const groups = grouped(count).split(",");
  return `${digits > 9 ? groups.slice(0, 2) : ""}…${groups.slice(-2)}`;
}

/**
 * @param {number | bigint} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${brief(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
