// The controls for time: the scrubber, the buttons and the speed.
import { useMemo } from "preact/hooks";
import { grouped, plural, shortened } from "../app/format.js";
import { least, most } from "../app/numbers.js";
import { watched } from "../app/outcome.js";
import { goToMoment, OPENING, pace, SPEEDS, setSpeed, state } from "../app/state.js";
import { IconButton } from "../ui/controls.jsx";
import { marksCycles } from "./guide.js";
import { stepMove, stepRocks, togglePlay } from "./player.js";
import { NOTCHES, scaleTo } from "./timeline.js";

const PARTS = OPENING.solved.parts.map(({ rocks }) => rocks);

function Scrubber() {
  const { rock } = state.moment.value;
  // The range grows to hold the furthest rock visited, and so never shrinks under a drag.
  const reach = useMemo(() => ({ end: PARTS.reduce(most) }), [watched.value]);
  if (rock > reach.end) reach.end = 10n ** BigInt(String(rock).length);
  const end = least(reach.end, watched.value?.last ?? OPENING.maxRocks);
  const { notchOf, rockAt } = scaleTo(PARTS.reduce(most), end);
  const leadIn = (marksCycles.value ? watched.value?.cycle?.start : null) ?? end;
  const marks = [
    { at: 0n, name: "0" },
    ...PARTS.map((at, index) => ({ at, name: `Part ${index + 1}` })),
    { at: end, name: shortened(end) },
  ]
    .filter(({ at }) => at <= end)
    .filter(({ at }, index, all) => !index || notchOf(at) - notchOf(all[index - 1]?.at ?? 0n) > 110);

  /** @param {number} notch */
  function scrub(notch) {
    const mark = [...marks.map(({ at }) => at), end].find((at) => Math.abs(notchOf(at) - notch) < 5);
    goToMoment({ rock: mark ?? rockAt(notch), move: null });
  }

  /**
   * A notch is less than a rock at first, so the arrows would seem stuck there.
   * @param {KeyboardEvent} event
   */
  function nudge(event) {
    const sign = { ArrowRight: 1n, ArrowUp: 1n, ArrowLeft: -1n, ArrowDown: -1n }[event.key];
    if (!sign) return;
    event.preventDefault();
    stepRocks(sign * most(rock / 20n, 1n));
  }

  return (
    <div class="scrubber" style={{ "--cycle": notchOf(leadIn) / NOTCHES }}>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`Rock ${grouped(rock)}`}
        max={NOTCHES}
        value={notchOf(rock)}
        onInput={({ currentTarget }) => scrub(currentTarget.valueAsNumber)}
        onKeyDown={nudge}
      />
      <div class="scrubber-marks" aria-hidden="true">
        {marks.map(({ at, name }) => (
          <span
            key={name}
            class={notchOf(at) > 0.96 * NOTCHES ? "at-end" : ""}
            style={{ "--at": notchOf(at) / NOTCHES }}
          >
            {name}
          </span>
        ))}
      </div>
    </div>
  );
}

export function Transport() {
  const playing = state.playing.value;
  const speed = `${plural(pace.value.rate, pace.value.unit)}/s`;
  return (
    <>
      <Scrubber />
      <div class="transport">
        <IconButton icon="first" label="Previous rock" keys="Shift+←" onClick={() => stepRocks(-1n)} />
        <IconButton icon="left" label="Previous move" keys="←" onClick={() => stepMove(-1)} />
        <IconButton
          class="icon primary play"
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          keys="Space"
          onClick={togglePlay}
        />
        <IconButton icon="right" label="Next move" keys="→" onClick={() => stepMove(1)} />
        <IconButton icon="last" label="Next rock" keys="Shift+→" onClick={() => stepRocks(1n)} />
        <div class="speed">
          <input
            type="range"
            aria-label="Speed"
            aria-valuetext={speed.replace("/s", " a second")}
            max={SPEEDS.length - 1}
            value={state.speed.value}
            onInput={({ currentTarget }) => setSpeed(currentTarget.valueAsNumber)}
          />
          <span aria-hidden="true">{speed}</span>
        </div>
      </div>
    </>
  );
}
