// Height against steady growth, and how far each rock falls, on one axis of rocks.
import { useMemo } from "preact/hooks";
import { useAsk } from "../../app/asking.js";
import { grouped, plural } from "../../app/format.js";
import { clamp } from "../../app/numbers.js";
import { goToRock } from "../../app/state.js";
import { Canvas } from "../../chamber/canvas.jsx";
import { Progress, Reply } from "../../ui/feedback.jsx";
import { hiding, isSecret } from "../../ui/spoilers.jsx";
import { choicePerInput } from "../choices.js";
import { paintExcess, paintFalls } from "./charts.js";
import { marginOf } from "./margin.js";

/**
 * @typedef {import("../../runtime/bridge.js").Plotted} Plotted
 * @typedef {import("../../runtime/bridge.js").Solved} Solved
 */

/** The index of the point that the plots' cursor is on. */
const cursor = choicePerInput(0);

/** @param {{known: Solved}} props */
export function Plots({ known }) {
  const plotted = useAsk("cycles.plots", {});
  return (
    <section class="stack" data-testid="plots">
      <h3>Rock by rock</h3>
      {plotted.pending && typeof plotted.progress === "number" ? (
        <Progress label="Plotting…" share={plotted.progress} />
      ) : (
        <Reply of={plotted}>{(plot) => <Charts plot={plot} known={known} />}</Reply>
      )}
    </section>
  );
}

/** @param {{plot: Plotted, known: Solved}} props */
function Charts({ plot, known }) {
  const { last, stride, slope } = plot;
  // The rate has the first digits of part 2.
  const rate = hiding.value ? "the same number of rows" : plural(Number(slope.toFixed(3)), "row");
  const final = plot.rock.length - 1;
  const at = Math.min(cursor.value, final);
  const rock = BigInt(plot.rock[at] ?? 1);
  const height = isSecret(rock) ? "hidden" : grouped(plot.height[at] ?? 0);
  const reading = `Rock ${grouped(rock)} falls ${plural(plot.fall[at] ?? 0, "row")}. The height is then ${height}.`;

  /** @param {MouseEvent & {currentTarget: HTMLElement}} event */
  function point({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const index = clamp(Math.floor((((clientX - left) / width) * last) / stride), 0, final);
    cursor.value = index;
    return BigInt(plot.rock[index] ?? 1);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { key } = event;
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -20, PageUp: 20 };
    const step = { ...steps, Home: -final, End: final }[key];
    if (key === "Enter" || key === " ") goToRock(rock);
    else if (step === undefined) return;
    else cursor.value = clamp(cursor.value + step, 0, final);
    event.preventDefault();
  }

  const charts = useMemo(
    () => (
      <>
        <h4>Rows above or below steady growth</h4>
        <Canvas label="Rows above or below steady growth" height={130} paint={paintExcess(plot, known.cycle)} />
        <h4>Rows that each rock fell</h4>
        <Canvas label="Rows fallen" height={140} paint={paintFalls(plot, known)} />
      </>
    ),
    [plot, known],
  );

  return (
    <>
      <p class="muted">
        If every rock added {rate}, the tower would grow steadily. In fact it gets ahead and falls behind
        {known.cycle ? ", in the same way in every cycle." : "."}{" "}
        {known.fronts > 1 && "The rocks that enter a shaft fall further every time."}
      </p>
      <div class="plots">
        {charts}
        <div
          class="plots-pad"
          style={{ left: `${marginOf(plot)}px` }}
          role="slider"
          tabIndex={0}
          aria-label="Rock on the plots; Enter goes to it"
          aria-valuemin={1}
          aria-valuemax={last}
          aria-valuenow={Number(rock)}
          aria-valuetext={reading}
          onPointerMove={point}
          onClick={(event) => goToRock(point(event))}
          onKeyDown={press}
        >
          <span style={{ left: `${Math.min((100 * (at + 0.5) * stride) / last, 100)}%` }} />
        </div>
      </div>
      <p class="small muted">
        <span class="plots-reading">{reading}</span> Click to go to a rock.{" "}
        {stride > 1 && `Each bar is the furthest fall among ${grouped(stride)} rocks.`}
      </p>
    </>
  );
}
