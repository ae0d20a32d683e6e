import { useEffect, useRef, useState } from "preact/hooks";
import { reducedMotion } from "../../app/theme.js";

/**
 * A share that runs from 0 to 1 when played, and can also be set. With reduced motion it goes straight to 1.
 * @param {number} seconds
 * @param {number} initial
 * @returns {[share: number, play: () => void, set: (share: number) => void]}
 */
export function useShare(seconds, initial = 0) {
  const [share, setShare] = useState(initial);
  const frame = useRef(0);
  useEffect(() => () => cancelAnimationFrame(frame.current), []);

  /** @param {number} to */
  function set(to) {
    cancelAnimationFrame(frame.current);
    setShare(to);
  }

  function play() {
    if (reducedMotion.peek()) return set(1);
    set(0);
    const began = performance.now();
    (function tick() {
      const done = Math.min((performance.now() - began) / (1000 * seconds), 1);
      setShare(done);
      if (done < 1) frame.current = requestAnimationFrame(tick);
    })();
  }
  return [share, play, set];
}

/** Slow at both ends: 0.25 gives about 0.16, and 0.5 gives 0.5. @param {number} share */
export const eased = (share) => share * share * (3 - 2 * share);

/**
 * Calls `act` once after a delay, counted afresh whenever an input changes.
 * @param {number | null} milliseconds Null for never.
 * @param {() => void} act
 * @param {unknown[]} inputs
 */
export function useDelay(milliseconds, act, inputs) {
  const latest = useRef(act);
  latest.current = act;
  useEffect(() => {
    if (milliseconds === null) return;
    const timer = setTimeout(() => latest.current(), milliseconds);
    return () => clearTimeout(timer);
  }, [milliseconds === null, ...inputs]);
}
