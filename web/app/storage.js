// Remembers small values. A tab's own copy comes first, so that a reload never brings back what
// another tab wrote. Storage may be denied or full; the page then just forgets.

const AREAS = /** @type {const} */ (["sessionStorage", "localStorage"]);

/**
 * @param {string} name
 * @returns {unknown} What was stored, or null.
 */
export function recall(name) {
  for (const area of AREAS) {
    try {
      const stored = window[area].getItem(`rockfall.${name}`);
      if (stored !== null) return JSON.parse(stored);
    } catch {
      // Denied or garbled: try the next area.
    }
  }
  return null;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  const stored = JSON.stringify(value);
  for (const area of AREAS) {
    try {
      // Removed first: if the new value doesn't fit, the old one must not come back.
      window[area].removeItem(`rockfall.${name}`);
      window[area].setItem(`rockfall.${name}`, stored);
    } catch {
      // Denied or full.
    }
  }
}
