// Light and dark. The colours live in styles/tokens.css; canvases read them from `palette`.
import { computed, signal } from "@preact/signals";
import { recall, remember } from "./storage.js";
import "../styles/tokens.css";

/** @param {string} query */
function media(query) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

export const reducedMotion = media("(prefers-reduced-motion: reduce)");

/** @type {(element: Element | null, block: ScrollLogicalPosition) => void} */
export const reveal = (element, block) =>
  element?.scrollIntoView({ behavior: reducedMotion.peek() ? "auto" : "smooth", block });

const systemDark = media("(prefers-color-scheme: dark)");
const chosen = signal(recall("theme"));

export const dark = computed(() => (chosen.value ? chosen.value === "dark" : systemDark.value));

/** Switching back to the system's theme follows the system again. */
export function toggleTheme() {
  const other = dark.value ? "light" : "dark";
  chosen.value = dark.value === systemDark.value ? other : null;
  remember("theme", chosen.value);
}

export const pixelRatio = signal(devicePixelRatio);
(function watchRatio() {
  pixelRatio.value = devicePixelRatio;
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, {
    once: true,
  });
})();

const fontsLoaded = signal(0);
document.fonts.addEventListener("loadingdone", () => fontsLoaded.value++);

/** A new object whenever canvases must be painted again. Colours are `#rrggbb`. */
export const palette = computed(() => {
  fontsLoaded.value;
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const token = (name) =>
    style
      .getPropertyValue(`--${name}`)
      .trim()
      .replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
  return {
    surface: token("surface"),
    stage: token("stage"),
    well: token("well"),
    line: token("line"),
    lineStrong: token("line-strong"),
    ink: token("ink"),
    muted: token("muted"),
    accent: token("accent"),
    bad: token("bad"),
    warn: token("warn"),
    plain: token("plain"),
    shapes: Array.from({ length: 16 }, (_, index) => token(`shape-${index}`)),
    sans: token("sans"),
    mono: token("mono"),
  };
});

/** @param {number} shape */
export const colourOf = (shape) => palette.value.shapes[shape] ?? palette.value.plain;
