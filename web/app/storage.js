// Remembers values in the browser. Storage may be denied or full; the page then just forgets.
import { signal } from "@preact/signals";

/** A longer value, in characters, lasts only as long as its tab: the inputs need the room. */
const LONGEST_SHARED = 300_000;

/** @param {"sessionStorage" | "localStorage"} area */
const storeIn = (area) => ({
  /** @type {(name: string) => unknown} What was stored; undefined if nothing readable was. */
  read(name) {
    try {
      return JSON.parse(window[area].getItem(`rockfall.${name}`) ?? "");
    } catch {
      return undefined;
    }
  },
  /**
   * Says whether it was stored; undefined removes it. If it doesn't fit, the old value goes too, unless `orKeep`.
   * @type {(name: string, value: unknown, options?: {orKeep?: boolean}) => boolean}
   */
  write(name, value, { orKeep = false } = {}) {
    try {
      if (value === undefined) window[area].removeItem(`rockfall.${name}`);
      else window[area].setItem(`rockfall.${name}`, JSON.stringify(value));
      return true;
    } catch {
      if (!orKeep && value !== undefined) this.write(name, undefined);
      return false;
    }
  },
});

/** Lasts as long as this tab, through reloads. */
export const tabStore = storeIn("sessionStorage");

/** Is shared by every tab, and outlasts them. */
export const browserStore = storeIn("localStorage");

/**
 * What was stored, or null. A tab's own copy comes first, so that a reload never brings back what another tab wrote.
 * @param {string} name
 */
export const recall = (name) =>
  [tabStore.read(name), browserStore.read(name)].find((value) => value !== undefined) ?? null;

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  tabStore.write(name, value);
  browserStore.write(name, value);
}

/**
 * Whether a value is of the same kind as a model, field by field. Anything is like null.
 * @type {(value: unknown, model: unknown) => boolean}
 */
export function isLike(value, model) {
  if (model === null) return true;
  if (Array.isArray(model)) return Array.isArray(value);
  if (typeof model !== "object") return typeof value === typeof model;
  return value instanceof Object && Object.entries(model).every(([key, field]) => isLike(Object(value)[key], field));
}

/**
 * A signal of JSON data that survives a reload and, unless `tabOnly`, a closed browser.
 * @template T
 * @param {string} name Unique on the page.
 * @param {T} initial Also stands in for a stored value that is of another kind.
 * @param {{tabOnly?: boolean, inStep?: boolean}} options With `inStep`, every tab shows each change, so that none
 *   overwrites work that it has not seen.
 */
export function storedSignal(name, initial, { tabOnly = false, inStep = false } = {}) {
  const found = tabOnly ? tabStore.read(name) : recall(name);
  let saved = found != null && isLike(found, initial) ? /** @type {T} */ (found) : initial;
  const stored = signal(saved);
  stored.subscribe((value) => {
    // Merely opening a tab must not overwrite what another has stored.
    if (value === saved) return;
    saved = value;
    tabStore.write(name, value);
    if (!tabOnly) browserStore.write(name, JSON.stringify(value)?.length <= LONGEST_SHARED ? value : undefined);
  });
  if (!inStep) return stored;
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    // What was too long to share is this tab's alone, and stays.
    const wasInStep = saved === initial || JSON.stringify(saved) === oldValue;
    if (key !== `rockfall.${name}` || !newValue || !wasInStep) return;
    saved = JSON.parse(newValue);
    tabStore.write(name, saved);
    stored.value = saved;
  });
  return stored;
}
