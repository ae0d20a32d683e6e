// What the open panel may ask of the page around it.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

/** @typedef {(text: string, fileName?: string) => void} Taker */

/** Who takes a paste or a dropped file that is neither a pattern nor a link. */
export const taker = signal(/** @type {Taker | null} */ (null));

/**
 * While the component is on the page, `take` gets each paste outside a field, and the text of each dropped file, that
 * is neither a pattern nor a link.
 * @param {Taker} take
 */
export function useOtherText(take) {
  const latest = useRef(take);
  latest.current = take;
  useLayoutEffect(() => {
    taker.value = (text, fileName) => latest.current(text, fileName);
    return () => {
      taker.value = null;
    };
  }, []);
}

/** How many components want the wide layout, in which the chamber gives up most of its width. */
export const wideWanted = signal(0);

/** Asks for the wide layout while the component is on the page and `wanted` holds. */
export function useWideLayout(wanted = true) {
  useLayoutEffect(() => {
    if (!wanted) return;
    wideWanted.value++;
    return () => void wideWanted.value--;
  }, [wanted]);
}
