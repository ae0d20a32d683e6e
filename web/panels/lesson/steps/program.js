// Step 4's program, run a line at a time. The chamber is its clock: if the visitor moves that, the program follows.
/** @import { Course, Solved } from "../../../runtime/bridge.js" */
import { useEffect, useState } from "preact/hooks";
import { least } from "../../../app/numbers.js";
import { goToMoment, state } from "../../../app/state.js";
import { reducedMotion } from "../../../app/theme.js";
import { rocksLanded } from "../../../chamber/moments.js";
import { useDelay } from "../motion.js";
import { kept } from "../progress.js";
import { after, appearing, drop, useOpeningMoment } from "../stage.js";

/** @typedef {Course["eachRock"][number]} Act */

/** Further than this from the end, a run leaps over rocks, in about `LEAPS` leaps. */
const WATCHED = 40n;
const LEAPS = 70n;
const [LINE_MS, LEAP_MS] = [240, 50];
const MOVES_A_SECOND = 12;

/**
 * Where the program is, and how to move it on.
 * @param {Solved} known
 * @param {Course} course
 */
export function useProgram(known, { repeat, searched, eachRock, atTheRepeat }) {
  const end = repeat ? repeat.start + repeat.period : BigInt(searched);
  const line = kept(known, "line", { rock: 0n, act: /** @type {Act} */ ("begin") });
  const [runFrom, setRunFrom] = useState(/** @type {bigint | null} */ (null));
  /** Once a key is made, the chamber shows what it holds: the next rock, and the next jet. @param {typeof line.value} place */
  const momentAt = ({ rock, act }) =>
    act === "begin" || act === "measure" || rock >= known.last ? after(rock) : appearing(rock + 1n);
  useOpeningMoment(momentAt(line.peek()));

  const moment = state.moment.value;
  const rock = least(rocksLanded(moment), end);
  const falling = rock < end && moment.move !== null && (moment.move > 0 || state.playing.value);
  const ending = repeat ? "stop" : "note";
  const own = line.value.rock === rock ? line.value.act : rock ? "measure" : "begin";
  const act = rocksLanded(moment) > end ? ending : falling ? "drop" : own;
  const done = rock === end && act === ending;
  const running = runFrom !== null && !done;
  // A run gathers speed, from 1 to 8 times that of its first rock.
  const haste = running ? Math.min(1.25 ** Number(rock - runFrom), 8) : 1;

  /** @type {(rock: bigint, act: Act) => void} */
  function goTo(rock, act) {
    line.value = { rock, act };
    goToMoment(momentAt({ rock, act }));
  }

  function nextLine() {
    const order = rock === end && repeat ? atTheRepeat : eachRock;
    const next = order[order.indexOf(act) + 1] ?? "key";
    if (act === "drop") goTo(rock + 1n, "measure");
    else if (next === "drop") drop(rock + 1n, MOVES_A_SECOND * haste);
    else goTo(rock, next);
  }

  const leaping = running && end - rock > WATCHED && rock - runFrom > 2n;
  const waits = running && !(falling && state.playing.value);
  useDelay(
    waits ? (leaping ? LEAP_MS : LINE_MS / haste) : null,
    () => (leaping ? goTo(least(rock + end / LEAPS + 1n, end - 3n), "note") : nextLine()),
    [rock, act],
  );
  useEffect(() => {
    if (act !== "drop" && state.moment.peek() === moment) line.value = { rock, act };
    if (done) setRunFrom(null);
  }, [rock, act]);

  return {
    rock,
    act,
    done,
    running,
    nextLine() {
      setRunFrom(null);
      nextLine();
    },
    toggle: () => (reducedMotion.peek() ? goTo(end, ending) : setRunFrom(running ? null : rock)),
    finish: () => goTo(end, ending),
    reset() {
      setRunFrom(null);
      goTo(0n, "begin");
    },
  };
}
