// The chamber with its readouts and controls.
import { computed, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ask } from "../app/asking.js";
import { brief, grouped, shortened, sizeOf } from "../app/format.js";
import { expectsRocks } from "../app/outcome.js";
import { follow, goToRock, goToRow, isPuzzle, journeys, state } from "../app/state.js";
import { reveal } from "../app/theme.js";
import { Refusal } from "../runtime/python.js";
import { CopyButton, IconButton } from "../ui/controls.jsx";
import { CountField } from "../ui/count.jsx";
import { isSecretRow, Secret } from "../ui/spoilers.jsx";
import { zoomBy } from "./gestures.js";
import { guided } from "./guide.js";
import { narrate } from "./narration.js";
import { arriving, shown, trouble } from "./player.js";
import { showsSecretRows } from "./scales.js";
import { Screen } from "./screen.jsx";
import { jetInHead } from "./tape.js";
import { drawAsText } from "./text.js";
import { Transport } from "./transport.jsx";
import "./stage.css";

export const asText = signal(false);
export const ZOOM_STEP = 1.6;

/** Of the stage, the share that must be in view for play to begin. */
const MOSTLY = 0.9;

// Each changes far less often than the scene does.
const hasScene = computed(() => shown.value !== null);
const rock = computed(() => shown.value?.moment.rock);
const height = computed(() => shown.value?.height);
const jet = computed(() => (shown.value ? jetInHead(shown.value) + 1 : undefined));
const sentence = computed(() => (shown.value ? narrate(shown.value) : ""));
const scrolled = computed(() => state.view.value.row !== null);

/**
 * Shows a row, going on in time first if the tower has not reached it.
 * @param {bigint} row
 */
async function visitRow(row) {
  if (isSecretRow(row)) throw new Refusal("No spoilers is on, and going to that row could give an answer away.");
  if (row >= (height.peek() ?? 0n)) {
    goToRock(await ask("viewing.reaching", { height: row + 1n }, { early: true }));
  }
  goToRow(row);
}

/**
 * Scrolls the page to the stage, and holds play back until the rocks can be seen. Returns how to stop waiting.
 * @param {HTMLElement} stage
 */
function bringIntoView(stage) {
  const watcher = new IntersectionObserver(
    (entries) => {
      const { intersectionRect: seen, boundingClientRect: whole } = entries.at(-1) ?? {};
      if (seen && whole && seen.height >= MOSTLY * Math.min(whole.height, innerHeight)) arrive();
    },
    { threshold: Array.from({ length: 21 }, (_, step) => step / 20) },
  );
  function arrive() {
    watcher.disconnect();
    arriving.value = false;
  }
  arriving.value = true;
  watcher.observe(stage);
  reveal(stage, "nearest");
  return arrive;
}

export function Stage() {
  const stage = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const scrolls = stage.current && !["sticky", "fixed"].includes(getComputedStyle(stage.current).position);
    if (journeys.value && stage.current && scrolls) return bringIntoView(stage.current);
  }, [journeys.value]);

  return (
    <section ref={stage} class={guided.value ? "stage guided" : "stage"} aria-label="Chamber">
      <Readouts />
      {!isPuzzle.value && <span class="badge warn rules-badge">Other rules</span>}
      <div class={hasScene.value ? "screen" : "screen blank"}>
        <Screen />
        {asText.value && <TextForm />}
        <Absence />
        {hasScene.value && <ViewButtons />}
      </div>
      <fieldset class="console" disabled={!hasScene.value && !expectsRocks.value}>
        <legend class="visually-hidden">Playback</legend>
        <Narration />
        <Transport />
        <GoTo />
      </fieldset>
    </section>
  );
}

function GoTo() {
  // An error is out of date once the user has gone anywhere else.
  const place = `${rock.value} ${journeys.value}`;
  return (
    <div class="go-to">
      <CountField id="go-to-rock" label="Go to rock" placeholder="e.g. 1e12" context={place} onCount={goToRock} />
      <CountField id="go-to-row" label="Go to row" placeholder="e.g. 500" context={place} onCount={visitRow} />
    </div>
  );
}

const Readouts = () => (
  <dl class="readouts">
    <Readout name="Rock" count={rock.value} />
    <Readout name="Jet" count={jet.value} />
    <Readout name="Height" count={height.value} secret={height.value !== undefined && isSecretRow(height.value)} />
  </dl>
);

/** @param {{name: string, count?: bigint | number, secret?: boolean}} props */
function Readout({ name, count, secret }) {
  const told = count !== undefined && !secret;
  return (
    <div>
      <dt class="eyebrow">
        {name} {told && <small>{sizeOf(count)}</small>}
      </dt>
      <dd data-testid={name.toLowerCase()} title={told ? grouped(count) : ""}>
        {told && shortened(count)}
        {secret && <Secret />}
      </dd>
    </div>
  );
}

/** Read aloud only while paused: play would be a torrent. */
const Narration = () => (
  <p class="narration" data-testid="narration" aria-live={state.playing.value ? "off" : "polite"}>
    {sentence}
  </p>
);

function ViewButtons() {
  return (
    <>
      <div class="view-buttons">
        <IconButton icon="plus" label="Zoom in" keys="+, or Ctrl+wheel" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="minus" label="Zoom out" keys="−, or Ctrl+wheel" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon="floor" label="Go to the floor" keys="End" onClick={() => goToRow(0n)} />
        <IconButton
          icon="text"
          label="Show as text"
          keys="T"
          aria-pressed={asText.value}
          onClick={() => {
            asText.value = !asText.value;
          }}
        />
      </div>
      {!asText.value && <Follow />}
    </>
  );
}

const Follow = () =>
  scrolled.value ? (
    <button type="button" class="follow" title="Follow the rock (Home)" onClick={follow}>
      Follow the rock
    </button>
  ) : null;

function TextForm() {
  if (!shown.value) return null;
  const { low, high, picture } = drawAsText(shown.value, state.view.value.row);
  const secret = showsSecretRows(shown.value);
  const range = (/** @type {typeof grouped} */ write) =>
    secret ? "Rows in view" : `Rows ${write(high - 1n)} down to ${write(low)}`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take focus, to be scrolled by keys
    <section class="text-form scroll" tabIndex={0} aria-label="The chamber as text">
      <p class="row small muted" title={range(grouped)}>
        {range(brief)} <CopyButton text={picture} label="Copy the chamber" />
      </p>
      <Follow />
      <pre>{picture}</pre>
    </section>
  );
}

/** Why there is no picture. */
function Absence() {
  if (trouble.value) {
    return (
      <p class="absence" role="alert">
        {trouble.value}
        <button
          type="button"
          onClick={() => {
            trouble.value = "";
          }}
        >
          Draw it again
        </button>
      </p>
    );
  }
  return hasScene.value ? null : (
    <p class="absence muted">
      {expectsRocks.value ? "Getting the rocks ready…" : "The rocks are waiting for their jets."}
    </p>
  );
}
