// The key lab: what each way of spotting the cycle makes of this input.
import { signal } from "@preact/signals";
import { useEffect, useId, useRef } from "preact/hooks";
import { useAsk } from "../../app/asking.js";
import { grouped, plural } from "../../app/format.js";
import { borrow } from "../../app/inputs.js";
import { OPENING, openPanel } from "../../app/state.js";
import { reveal } from "../../app/theme.js";
import { TableHead } from "../../ui/controls.jsx";
import { Reply } from "../../ui/feedback.jsx";
import { Secret } from "../../ui/spoilers.jsx";
import { ConfusedMoments } from "./moments.jsx";
import "./lab.css";

/** @import { KeyRow, KeyTable } from "../../runtime/bridge.js" */

const VERDICTS = {
  right: { tone: "good", words: "Right" },
  lucky: { tone: "warn", words: "Right by luck" },
  wrong: { tone: "bad", words: "Wrong" },
  unknown: { tone: "", words: "Unproved" },
  never: { tone: "", words: "No repeat" },
};

/** Whether a link has sent the user here, so that the lab must come into view. */
export const labSought = signal(false);

/** The chosen key's name. It outlives the panel; until there is one, the lab opens on a key that fails. */
const chosenKey = signal("");

/** The slider's own place, which stays while a key without rows is chosen. */
const slid = signal({ rows: 1, jet: true });

/** @param {KeyRow} key */
function choose({ name, rows, jet }) {
  chosenKey.value = name;
  if (rows) slid.value = { rows, jet };
}

/** @param {{name?: string, children: string}} props */
export const KeyLabLink = ({ name, children }) => (
  <button
    type="button"
    class="link"
    onClick={() => {
      if (name) chosenKey.value = name;
      labSought.value = true;
      openPanel("debug");
    }}
  >
    {children}
  </button>
);

/** @param {string} words */
const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {{of: KeyRow}} props */
const Badge = ({ of: { verdict } }) => <span class={`badge ${VERDICTS[verdict].tone}`}>{VERDICTS[verdict].words}</span>;

/** @param {{keys: KeyRow[], chosen: KeyRow, open: (key: KeyRow) => void}} props */
const Keys = ({ keys, chosen, open }) => (
  <table class="debug-keys" aria-label="Popular cycle keys">
    <TableHead names={["Key", "Same after rocks", "Its part 2", "Verdict"]} />
    <tbody>
      {keys.map((key) => (
        <tr key={key.name} data-key={key.name} aria-current={key === chosen}>
          <th scope="row">
            <button type="button" class="link" onClick={() => open(key)}>
              {capital(key.words)}
            </button>
          </th>
          <td data-repeats={Boolean(key.rocks)}>{key.rocks?.map(grouped).join(" and ")}</td>
          <td class="number">
            {key.answer !== null && (
              <Secret>
                {String(key.answer)}
                {key.resumed !== null && <div>or {String(key.resumed)}</div>}
              </Secret>
            )}
          </td>
          <td>
            <Badge of={key} />
          </td>
        </tr>
      ))}
    </tbody>
  </table>
);

/**
 * Makes a key of any number of rows. The slider's track is coloured by which of them are right.
 * @param {{keys: KeyRow[], chosen: KeyRow}} props
 */
function Rows({ keys, chosen }) {
  const id = useId();
  const { rows, jet } = chosen.rows ? chosen : slid.value;
  const family = keys.filter((key) => key.rows && key.jet === jet);
  const enough = family.findLastIndex(({ verdict }) => verdict !== "right") + 2;
  const proved = family.some(({ verdict }) => verdict !== "unknown" && verdict !== "never");
  const stops = family.map(
    ({ verdict }, at) =>
      `var(--${VERDICTS[verdict].tone || "line-strong"}) 0 ${(100 * (at + 0.5)) / (family.length - 1)}%`,
  );
  /** @type {(rows: number, jet: boolean) => void} */
  const pick = (count, withJet) => choose(keys.find((key) => key.rows === count && key.jet === withJet) ?? chosen);
  return (
    <div class="debug-rows">
      <label for={id}>
        Or try any number of top rows: <span class="number">{rows}</span>
      </label>
      <input
        id={id}
        type="range"
        min={1}
        max={family.length}
        value={rows}
        style={{ "--track": `linear-gradient(90deg, ${stops.join()})` }}
        aria-valuetext={`${plural(rows, "row")}: ${VERDICTS[family[rows - 1]?.verdict ?? "never"].words}`}
        onInput={({ currentTarget }) => pick(currentTarget.valueAsNumber, jet)}
        onClick={({ currentTarget }) => pick(currentTarget.valueAsNumber, jet)}
      />
      <label>
        <input type="checkbox" checked={jet} onChange={({ currentTarget }) => pick(rows, currentTarget.checked)} /> with
        the jet
      </label>
      {proved && (
        <p class="small muted">
          {enough > family.length
            ? `Even ${family.length} rows are not enough on this input.`
            : `On this input the key is right from ${plural(enough, "row")} on. Another input may need more.`}
        </p>
      )}
    </div>
  );
}

/** @param {{of: KeyRow, searched: number}} props */
function Detail({ of: key, searched }) {
  const asked = useAsk("keylab.confusion", { name: key.name });
  const confusion = asked.value === undefined ? asked.previous : asked.value;
  return (
    <div class="card stack" data-testid="look-alikes" aria-busy={asked.pending}>
      <div class="row">
        <h4>{capital(key.words)}</h4>
        <Badge of={key} />
      </div>
      {!key.rocks && (
        <p>
          This key does not repeat in the first {plural(searched, "rock")}, and a solver that waits for it may never
          finish.
        </p>
      )}
      {key.rocks && confusion && <ConfusedMoments confusion={confusion} />}
      {key.verdict === "right" && (
        <p class="small muted">
          A cycle goes round and round, so it can be joined at any later rock. The proof in Cycle joins it at rocks of
          its own.
        </p>
      )}
      {key.resumed !== null && (
        <p class="small muted">
          This key can give two numbers: the first if the rocks left over are looked up among the earlier heights, the
          second if they are dropped after the skip.
        </p>
      )}
    </div>
  );
}

function OfferTrap() {
  const trap = OPENING.showcase["A false cycle"];
  return trap ? (
    <p class="notice row">
      Every one of these keys happens to work on this pattern.
      <button
        type="button"
        onClick={() => {
          chosenKey.value = "";
          borrow("gallery", { input: trap.jets, rules: trap.rules });
        }}
      >
        Try a pattern that fools them
      </button>
    </p>
  ) : null;
}

/** @param {{table: KeyTable}} props */
function Bench({ table: { keys, searched } }) {
  const detail = useRef(/** @type {HTMLDivElement | null} */ (null));
  const popular = keys.filter((key) => key.popular);
  const wrong = popular.filter(({ verdict }) => verdict === "wrong");
  const chosen =
    keys.find(({ name }) => name === chosenKey.value) ??
    wrong.find(({ jet, name }) => jet && name !== "indices") ??
    wrong[0] ??
    popular[0];
  if (!chosen) return null;

  /** What a row of the table opens may lie a screen below it. @param {KeyRow} key */
  function open(key) {
    choose(key);
    if ((detail.current?.getBoundingClientRect().top ?? 0) > 0.85 * innerHeight) reveal(detail.current, "nearest");
  }

  return (
    <>
      {popular.every(({ verdict }) => verdict === "right") && <OfferTrap />}
      <Keys keys={chosen.popular ? popular : [...popular, chosen]} chosen={chosen} open={open} />
      <Rows keys={keys} chosen={chosen} />
      <div ref={detail}>
        <Detail of={chosen} searched={searched} />
      </div>
    </>
  );
}

export function KeyLab() {
  const table = useAsk("keylab.outcomes", {});
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useEffect(() => {
    if (!labSought.peek()) return;
    // Again once the table is in: until then the page may be too short to scroll so far.
    labSought.value = table.pending;
    heading.current?.focus({ preventScroll: true });
    reveal(heading.current, "start");
  }, [table.pending, labSought.value]);

  return (
    <section class="stack" aria-labelledby="debug-lab">
      <h3 ref={heading} id="debug-lab" tabIndex={-1}>
        Key lab
      </h3>
      <p class="muted">
        To spot the cycle, a solver notes a <b>key</b> after each rock, and skips ahead when one comes again. A key
        holds the next shape, and perhaps the next jet, the top rows, or the <b>outline</b>: how far each column stands
        above the lowest. One that holds too little comes again too soon.
      </p>
      <Reply of={table}>{(value) => <Bench table={value} />}</Reply>
    </section>
  );
}
