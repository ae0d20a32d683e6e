// Odd patterns. The figures in each sentence are worked out by Python, not written down.
import { useEffect, useRef } from "preact/hooks";
import census from "../../../benchmarks/census.json";
import { useCall } from "../../app/asking.js";
import { grouped } from "../../app/format.js";
import { borrow, sameRules } from "../../app/inputs.js";
import { goToRock, inputsGiven, OPENING, PUZZLE_RULES, state } from "../../app/state.js";
import { reducedMotion } from "../../app/theme.js";
import { TowerCanvas } from "../../chamber/canvas.jsx";
import { KeyLabLink } from "../debug/lab.jsx";
import captions from "./captions.json";
import "./gallery.css";

/**
 * @typedef {object} Caption
 * @property {string} caption With the names of figures in braces.
 * @property {string} show The name of the place in the tower at which it opens.
 * @property {boolean} [lab] Whether the key lab has more to show of it.
 * @typedef {Caption & import("../../runtime/bridge.js").ExhibitData & {name: string}} Pattern
 */

/** @type {(captioned: Record<string, Caption>) => Pattern[]} */
const exhibits = (captioned) =>
  Object.entries(OPENING.showcase).flatMap(([name, exhibit]) =>
    captioned[name] ? [{ name, ...exhibit, ...captioned[name] }] : [],
  );

/** @type {Record<string, {jets: string}>} */
const holders = census.records;
const records = Object.entries(captions.records).map(([name, words]) => ({
  ...words,
  name: `The ${name}`,
  jets: holders[name]?.jets ?? "",
  rules: PUZZLE_RULES,
}));

/** @type {{title: string, about: string, shown: Pattern[]}[]} */
const SECTIONS = [
  { title: "Odd patterns", about: "Choose one to watch it. Your own input is kept.", shown: exhibits(captions.odd) },
  {
    title: "Records",
    about: `Among all ${grouped(census.patterns)} patterns of up to ${census.longest} jets.`,
    shown: records,
  },
  {
    title: "Under other rules",
    about: "These change the rules as well as the jets.",
    shown: exhibits(captions.others),
  },
];

export function GalleryPanel() {
  return (
    <div class="gallery">
      {SECTIONS.map(({ title, about, shown }) => (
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
    </div>
  );
}

/** @param {{pattern: Pattern}} props */
function Exhibit({ pattern: { name, jets, rules, caption, show, lab } }) {
  const { value, error } = useCall("variations.exhibit", { jets, rules });
  const playing = state.input.value === jets && sameRules(state.rules.value, rules);

  /** The count of inputs given when it was chosen, until the place to show is known. */
  const chosen = useRef(-1);
  function goToPlace() {
    if (!value || chosen.current !== inputsGiven.peek()) return;
    chosen.current = -1;
    const { rock = 1n, row = null } = value.places[show] ?? {};
    goToRock(rock, { play: !reducedMotion.peek() });
    state.view.value = { ...state.view.peek(), row };
  }
  useEffect(goToPlace, [value]);

  function play() {
    borrow("gallery", { input: jets, rules });
    chosen.current = inputsGiven.peek();
    goToPlace();
  }

  const figure = (/** @type {string} */ key) => (value ? grouped(value.figures[key] ?? Number.NaN) : "…");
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
          {error ?? caption.replace(/\{(\w+)\}/g, (_, key) => figure(key))}{" "}
          {lab && playing && <KeyLabLink>See it fail in the key lab</KeyLabLink>}
        </p>
        <code>{jets}</code>
      </div>
    </li>
  );
}
