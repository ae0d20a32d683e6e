// The keyboard. The help overlay lists this same table.
import { signal } from "@preact/signals";
import { follow, goToRock, goToRow, OPENING, openPanel, setSpeed, state, ZOOM, zoomTo } from "../app/state.js";
import { scrollBy, scrollRows, zoomBy } from "../chamber/gestures.js";
import { stepMove, stepRocks, togglePlay } from "../chamber/player.js";
import { asText, ZOOM_STEP } from "../chamber/stage.jsx";
import { FIELDS, isIn, isTyping } from "../ui/typing.js";
import { PANELS } from "./panels.js";

export const helping = signal(false);

/** @param {import("@preact/signals").Signal<boolean>} flag */
function flip(flag) {
  flag.value = !flag.value;
}

function nextPanel() {
  const order = [null, ...PANELS];
  openPanel(order[order.indexOf(state.panel.value) + 1] ?? null);
}

const focus = (/** @type {string} */ id) => document.getElementById(id)?.focus();
const sign = (/** @type {number} */ index) => (index ? 1 : -1);

/** @type {Record<string, [keys: string[], does: string, act: (index: number) => void][]>} */
export const KEYS = {
  Time: [
    [["Space"], "Play or pause", togglePlay],
    [["←", "→"], "Step by a move", (index) => stepMove(sign(index))],
    [["Shift+←", "Shift+→"], "Step by a rock", (index) => stepRocks(BigInt(sign(index)))],
    [["[", "]"], "Slower, faster", (index) => setSpeed(state.speed.value + sign(index))],
    [["0"], "Empty the chamber", () => goToRock(0n)],
    [["1", "2"], "Go to part 1, part 2", (index) => goToRock(OPENING.solved.parts[index]?.rocks ?? 0n)],
    [["G"], "Go to any rock", () => focus("go-to-rock")],
  ],
  View: [
    [["↓", "↑"], "Scroll", (index) => scrollRows(sign(index))],
    [["Shift+↓", "Shift+↑"], "Scroll by a view", (index) => scrollBy(0.9 * sign(index))],
    [["+", "-"], "Zoom in, out", (index) => zoomBy(ZOOM_STEP ** sign(index))],
    [["Z"], "Usual zoom", () => zoomTo(ZOOM.usual)],
    [["Home", "End"], "Follow the rock, go to the floor", (index) => (index ? goToRow(0n) : follow())],
    [["R"], "Go to any row", () => focus("go-to-row")],
    [["T"], "The chamber as text", () => flip(asText)],
  ],
  Page: [
    [["I"], "Edit the jet pattern", () => focus("jets")],
    [["P"], "Next panel", nextPanel],
    [["Esc"], "Leave a field", () => {}],
    [["?"], "This help", () => flip(helping)],
  ],
};

/** @type {Record<string, string>} */
const NAMES = { " ": "Space", "=": "+", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/**
 * Whether the focused element has its own use for a key.
 * @type {(event: KeyboardEvent, name: string) => boolean}
 */
function isSpokenFor(event, name) {
  if (name === "Space") return isIn(event, "button, summary, input:not([type=range])");
  if (/[←→]/.test(name)) return isIn(event, "input") || Object(event.target).matches?.(".scroll");
  return /[↑↓]|Home|End/.test(name) && isIn(event, "input, .scroll, [role=tabpanel]");
}

export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    // AltGr, which some layouts need for brackets, reports Ctrl and Alt together.
    if (event.defaultPrevented || event.metaKey || event.ctrlKey !== event.altKey || !event.key) return;
    if (event.key === "Escape" && isIn(event, FIELDS) && !isIn(event, "dialog")) {
      /** @type {HTMLElement} */ (event.target).blur();
    }
    const key = NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
    const name = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${key}` : key;
    const binding = Object.values(KEYS)
      .flat()
      .find(([keys]) => keys.includes(name));
    if (!binding || isTyping(event) || isSpokenFor(event, name)) return;
    event.preventDefault();
    binding[2](binding[0].indexOf(name));
  });
}
