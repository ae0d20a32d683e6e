// Where a log of heights or a drawn tower first differs from the truth.
import { useEffect } from "preact/hooks";
import { brief } from "../../app/format.js";
import { goToMoment, goToRock } from "../../app/state.js";
import { palette } from "../../app/theme.js";
import { TableHead } from "../../ui/controls.jsx";
import { RockLink } from "../../ui/rocks.jsx";
import { isSecretRow, Secret } from "../../ui/spoilers.jsx";
import { cellFor, Picture, surround } from "./pictures.jsx";
import { Replay } from "./replay.jsx";

/** @param {{log: import("../../runtime/bridge.js").LogPicture}} props */
const Heights = ({ log }) => (
  <table aria-label="Heights around the first difference">
    <TableHead names={["Rock", "Yours", "True"]} />
    <tbody>
      {log.heights.map(([rock, yours, truth]) => (
        <tr key={rock}>
          <td>
            <RockLink rock={rock} />
          </td>
          <td class="number">{yours === truth ? brief(yours) : <b class="debug-wrong">{brief(yours)}</b>}</td>
          <td class="number">
            <Secret rock={rock}>{brief(truth)}</Secret>
          </td>
        </tr>
      ))}
    </tbody>
  </table>
);

/** @param {{drawing: import("../../runtime/bridge.js").DrawingPicture, rock: bigint}} props */
function Towers({ drawing, rock }) {
  const cell = cellFor([drawing.true, drawing.yours]);
  const rows = isSecretRow(drawing.true.low) ? "" : `, from row ${brief(drawing.true.low)} up`;
  /** @param {import("./pictures.jsx").Pen} pen */
  const markRow = (pen) => pen.band(drawing.row, drawing.row + 1, palette.value.bad);
  return (
    <div class="debug-pair">
      <Picture
        title="True"
        tone="good"
        label={`The true tower after rock ${brief(drawing.true.after)}${rows}`}
        stretch={drawing.true}
        cell={cell}
        highlight={rock}
        draw={markRow}
      />
      <Picture
        title="Your drawing"
        tone="bad"
        label={`Your drawing${rows}. It lacks ${drawing.missing.length} of that rock's cells.`}
        stretch={drawing.yours}
        cell={cell}
        draw={(pen) => {
          markRow(pen);
          surround(pen, drawing.missing, palette.value.ink);
        }}
      />
    </div>
  );
}

/** @param {{output: import("../../runtime/bridge.js").JudgedOutput}} props */
export function Comparison({ output: { correct, summary, note, rock, log, drawing } }) {
  // Unlike `goToRock`, this does not scroll a phone away from the text being typed.
  useEffect(() => {
    if (correct === false && rock) goToMoment({ rock, move: null });
  }, [correct, rock]);

  if (correct !== false) {
    return (
      <p class={`notice ${correct ? "good" : "warn"}`} role="status" data-testid="comparison">
        {summary} <span class="muted">{note}</span>
      </p>
    );
  }
  return (
    <div class="card debug-split" data-testid="comparison">
      <div class="stack">
        <p class="eyebrow">First difference</p>
        <p role="status">{summary}</p>
        {log && <Heights log={log} />}
        {drawing && (
          <p class="small muted">
            The tinted row differs.{drawing.missing.length > 0 && " The dashes mark that rock’s missing cells."}
          </p>
        )}
        <p class="small muted">{note}</p>
        {rock > 0n && (
          <p>
            <button type="button" class="link" onClick={() => goToRock(rock, { play: true })}>
              Play rock {brief(rock)} in the chamber
            </button>
          </p>
        )}
      </div>
      {log?.side && <Replay key={rock} falls={[{ side: log.side, title: "True", tone: "good" }]} />}
      {drawing && <Towers drawing={drawing} rock={rock} />}
    </div>
  );
}
