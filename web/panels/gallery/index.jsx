// Odd patterns. The figures in each sentence are worked out by Python, not written down.
import { useEffect, useRef } from "preact/hooks";
import census from "../../../benchmarks/census.json";
import { useCall } from "../../app/calls.js";
import { grouped } from "../../app/format.js";
import { goBack, kept } from "../../app/kept.js";
import { goToRock, inputsGiven, lender, PUZZLE_RULES, setInput, spelled, state } from "../../app/state.js";
import { reducedMotion } from "../../app/theme.js";
import { TowerCanvas } from "../../chamber/canvas.jsx";
import { BACK } from "../../ui/back.jsx";
import { Icon } from "../../ui/controls.jsx";
import { KeyLabLink } from "../debug/lab.jsx";
import patterns from "./patterns.json";
import "./gallery.css";

/**
 * @typedef {import("../../runtime/bridge.js").RulesData} Rules
 * @typedef {{name: string, jets: string, rules?: Partial<Rules>, watch: string, show: string, lab?: boolean}} Pattern
 * @typedef {object} Exhibited
 * @property {Record<string, number>} figures For the braces in `watch`.
 * @property {Record<string, bigint>} rocks For `show`.
 * @property {import("../../runtime/bridge.js").Stretch} stretch
 */

/** @type {Record<string, {jets: string}>} */
const holders = census.records;
const records = Object.entries(patterns.records).map(([name, record]) => ({
  ...record,
  name: `The ${name}`,
  jets: holders[name]?.jets ?? "",
}));

/** @type {{title: string, about: string, shown: Pattern[]}[]} */
const ROOMS = [
  { title: "Odd patterns", about: "Choose one to play it from its most telling rock.", shown: patterns.odd },
  {
    title: "Records",
    about: `Among all ${grouped(census.patterns)} patterns of up to ${census.longest} jets.`,
    shown: records,
  },
  { title: "Under other rules", about: "These change the rules as well as the jets.", shown: patterns.others },
];

export function GalleryPanel() {
  return (
    <div class="gallery">
      {ROOMS.map(({ title, about, shown }) => (
        <section key={title} class="stack">
          <h3>{title}</h3>
          <p class="muted">{about}</p>
          <ul>
            {shown.map((pattern) => (
              <Exhibit key={pattern.name} pattern={pattern} />
            ))}
          </ul>
        </section>
      ))}
      {kept.value && lender.value === "gallery" && (
        <button type="button" class="primary gallery-back" onClick={goBack}>
          <Icon name="reset" /> {BACK}
        </button>
      )}
    </div>
  );
}

/** @param {{pattern: Pattern}} props */
function Exhibit({ pattern: { name, jets, watch, show, lab, ...pattern } }) {
  const rules = { ...PUZZLE_RULES, ...pattern.rules };
  const { value, error } = useCall("variations.exhibit", { jets, rules });
  const playing = state.input.value === jets && spelled(state.rules.value) === spelled(rules);

  /** The count of inputs given when it was chosen, until its telling rock is known. */
  const chosen = useRef(-1);
  function goToTellingRock() {
    if (!value || chosen.current !== inputsGiven.peek()) return;
    chosen.current = -1;
    goToRock(value.rocks[show] ?? 1n, { play: !reducedMotion.peek() });
  }
  useEffect(goToTellingRock, [value]);

  function play() {
    setInput(jets, rules, "gallery");
    chosen.current = inputsGiven.peek();
    goToTellingRock();
  }

  const figure = (/** @type {string} */ key) => value?.figures[key]?.toLocaleString("en-US") ?? "…";
  return (
    <li class={playing ? "card playing" : "card"}>
      <div class="gallery-picture">
        {value && <TowerCanvas label={`${name}: the start of its cycle`} stretch={value.stretch} cell={6} />}
      </div>
      <div>
        <h4>
          <button type="button" class="link" aria-current={playing} onClick={play}>
            {name}
          </button>
        </h4>
        <p>
          {error ?? watch.replace(/\{(\w+)\}/g, (_, key) => figure(key))}{" "}
          {lab && playing && <KeyLabLink>See it fail in the key lab</KeyLabLink>}
        </p>
        <code>{jets}</code>
      </div>
    </li>
  );
}
