// The panels, in the order of their tabs. Their names are those of a link (py/rockfall/link.py).
import { computed } from "@preact/signals";
import { state } from "../app/state.js";
import { CyclePanel } from "../panels/cycle/index.jsx";
import { DebugPanel } from "../panels/debug/index.jsx";
import { GalleryPanel } from "../panels/gallery/index.jsx";
import { LessonPanel } from "../panels/lesson/index.jsx";
import { RulesPanel } from "../panels/rules/index.jsx";
import { TablePanel } from "../panels/table/index.jsx";

/** @typedef {import("../app/state.js").Panel} Panel */

/** @type {Record<Panel, {name: string, hint: string, Panel: import("preact").FunctionComponent}>} */
export const TABS = {
  cycle: { name: "Cycle", hint: "See it repeat", Panel: CyclePanel },
  table: { name: "Table", hint: "Rock by rock", Panel: TablePanel },
  debug: { name: "Debug", hint: "Wrong answer?", Panel: DebugPanel },
  rules: { name: "Rules", hint: "Change them", Panel: RulesPanel },
  gallery: { name: "Gallery", hint: "Odd patterns", Panel: GalleryPanel },
  learn: { name: "Learn", hint: "Step by step", Panel: LessonPanel },
};

export const PANELS = /** @type {Panel[]} */ (Object.keys(TABS));

/** A stored name may be garbled, or from another version. */
export const panelOnShow = computed(() => PANELS.find((panel) => panel === state.panel.value));
