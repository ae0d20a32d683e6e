// The live chamber as the lesson's picture.
import { useLayoutEffect } from "preact/hooks";

import { goToMoment, inputsGiven, SPEEDS, setSpeed, state, ZOOM, zoomTo } from "../../app/state.js";
import { annotation, guided, marksCycles } from "../../chamber/guide.js";
import { playTo } from "../../chamber/player.js";
import { isLinked } from "./pattern.js";

/** Keeps the chamber plain, and does not let it tell of the cycle that the visitor is to find. */
export function useGuidedChamber() {
  useLayoutEffect(() => {
    const [speed, { rows }] = [state.speed.peek(), state.view.peek()];
    [guided.value, marksCycles.value] = [true, false];

    return () => {
      [guided.value, marksCycles.value] = [false, true];
      setSpeed(speed);
      zoomTo(rows);
    };
  }, []);
}

/** The input whose moment the lesson last set. */
let arranged = -1;

/**
 * Shows a moment when a step opens. A link that has just opened keeps its own.
 * @param {import("../../app/state.js").Moment | null} moment Null until it is known.
 * @param {number} rows The zoom.
 */
export function useOpeningMoment(moment, rows = ZOOM.usual) {
  useLayoutEffect(() => {
    if (!moment) return;
    const linked = isLinked() && arranged !== inputsGiven.peek();
    arranged = inputsGiven.peek();
    if (linked) return;
    goToMoment(moment);
    zoomTo(rows);
  }, [moment === null]);
}

/** @type {(rock: bigint) => import("../../app/state.js").Moment} */
export const after = (rock) => ({ rock, move: null });

/** @type {(rock: bigint) => import("../../app/state.js").Moment} */
export const appearing = (rock) => ({ rock, move: 0 });

/**
 * Plays one rock from its appearance to its rest.
 * @param {bigint} rock
 * @param {number} rate In moves a second, at least.
 */
export function drop(rock, rate) {
  goToMoment(appearing(rock));
  const fastest = SPEEDS.findLastIndex(({ unit }) => unit === "move");
  const speed = SPEEDS.findIndex((each) => each.unit === "move" && each.rate >= rate);
  setSpeed(speed < 0 ? fastest : speed);
  playTo(rock);
}

/**
 * Draws over the chamber while the component is on the page.
 * @param {import("../../chamber/scene.js").Layer | null} layer
 * @param {unknown[]} inputs All that the layer depends on.
 */
export function useAnnotation(layer, inputs) {
  useLayoutEffect(() => {
    annotation.value = layer;
    return () => {
      annotation.value = null;
    };
  }, inputs);
}
