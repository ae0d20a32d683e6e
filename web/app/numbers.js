// biome-ignore-all lint/complexity/useMathMinMax: Math.min and Math.max refuse BigInt.

/** @type {<T extends number | bigint>(a: T, b: T) => T} */
export const least = (a, b) => (a < b ? a : b);

/** @type {<T extends number | bigint>(a: T, b: T) => T} */
export const most = (a, b) => (a > b ? a : b);

/** @type {<T extends number | bigint>(value: T, low: T, high: T) => T} */
export const clamp = (value, low, high) => most(low, least(value, high));
