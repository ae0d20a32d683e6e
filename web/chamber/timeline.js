// The timeline's scale: each tenfold of rocks takes the same length.

export const NOTCHES = 1000;

/** The least share of the timeline that leads up to the puzzle's last part, however far it goes on. */
const NEAR_SHARE = 0.7;

/** @param {bigint} rock */
const decades = (rock) => Math.log10(Number(rock) + 1);

/**
 * The way from rocks to notches and back, on a timeline from 0 to `end`. Past rock `near` the tenfolds are squeezed
 * if need be: with `near` 10^12 and `end` 10^100, 12 of them take 700 notches, and the other 88 take 300.
 * @param {bigint} near
 * @param {bigint} end
 */
export function scaleTo(near, end) {
  const [bend, all] = [Math.min(decades(near), decades(end)), decades(end)];
  const atBend = NOTCHES * Math.max(bend / all, NEAR_SHARE);
  const [before, after] = [atBend / bend, all > bend ? (NOTCHES - atBend) / (all - bend) : 0];
  return {
    /** @param {bigint} rock */
    notchOf(rock) {
      const far = decades(rock);
      return Math.round(far <= bend ? far * before : atBend + (far - bend) * after);
    },
    /** @param {number} notch */
    rockAt: (notch) =>
      BigInt(Math.round(10 ** (notch <= atBend ? notch / before : bend + (notch - atBend) / after) - 1)),
  };
}
