// The panels, in the order of their tabs. Their names are those of a link (py/rockfall/link.py).
import { CyclePanel } from "../panels/cycle/index.jsx";
import { DebugPanel } from "../panels/debug/index.jsx";
import { GalleryPanel } from "../panels/gallery/index.jsx";
import { RulesPanel } from "../panels/rules/index.jsx";
import { TablePanel } from "../panels/table/index.jsx";

export const TABS = {
  cycle: { name: "Cycle", hint: "See it repeat", Panel: CyclePanel },
  table: { name: "Table", hint: "Rock by rock", Panel: TablePanel },
  debug: { name: "Debug", hint: "Wrong answer?", Panel: DebugPanel },
  rules: { name: "Rules", hint: "Change them", Panel: RulesPanel },
  gallery: { name: "Gallery", hint: "Odd patterns", Panel: GalleryPanel },
};

export const PANELS = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));
