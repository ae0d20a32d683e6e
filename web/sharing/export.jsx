// The Export dialog: the view as a PNG, and play from here on as a GIF.
import { useLayoutEffect, useState } from "preact/hooks";
import { isAbort, messageOf } from "../app/errors.js";
import { download } from "../app/files.js";
import { grouped, plural } from "../app/format.js";
import { least } from "../app/numbers.js";
import { expectsRocks, solved } from "../app/outcome.js";
import { pace, SPEEDS, setSpeed, state } from "../app/state.js";
import { sceneAt } from "../chamber/cache.js";
import { Canvas } from "../chamber/canvas.jsx";
import { rocksLanded } from "../chamber/moments.js";
import { shown } from "../chamber/player.js";
import { Progress, Trouble } from "../ui/feedback.jsx";
import { Icon } from "../ui/icons.jsx";
import { ignoreSecondClick, readCount } from "./forms.js";
import { captionOf, paintPicture, pictureSize } from "./picture.js";
import { MOST_SECONDS, record } from "./recording.js";

/** @typedef {import("../chamber/cache.js").Scene} Scene */

const PREVIEW = { width: 240, height: 280 };

/** The stage may still be gliding, or a frame behind. An export is of the state itself. */
const sceneNow = () => sceneAt(state.moment.peek(), state.view.peek());

export function Export() {
  const scene = shown.value;
  // The chamber may already play while the search goes on, but only as far as that has got.
  if (!scene || scene.solved !== solved.value) {
    return expectsRocks.value ? (
      <Progress label="Waiting for the chamber…" />
    ) : (
      <p>There is no chamber to export yet.</p>
    );
  }
  return (
    <div class="export">
      <Preview scene={scene} />
      <div class="export-choices" onClickCapture={ignoreSecondClick}>
        <Still />
        <Animation moment={scene.moment} about={scene.solved} />
        <p class="small muted">The Table panel exports the rocks as CSV.</p>
      </div>
    </div>
  );
}

/** @param {{scene: Scene}} props */
function Preview({ scene }) {
  const size = pictureSize();
  const shrink = Math.min(PREVIEW.width / size.width, PREVIEW.height / size.height);
  /** @type {import("../chamber/canvas.jsx").Paint} */
  function paint(context, width, height) {
    context.imageSmoothingQuality = "high";
    context.drawImage(paintPicture(document.createElement("canvas"), scene, size), 0, 0, width, height);
  }
  const [width, height] = [Math.round(size.width * shrink), Math.round(size.height * shrink)];
  return (
    <Canvas class="export-preview" label={`Preview. ${captionOf(scene)}`} width={width} height={height} paint={paint} />
  );
}

function Still() {
  const [error, setError] = useState("");
  const size = { ...pictureSize(), density: Math.max(2, Math.ceil(pictureSize().density)) };

  async function save() {
    setError("");
    try {
      const scene = await sceneNow();
      const canvas = paintPicture(document.createElement("canvas"), scene, size);
      // Not toBlob, for which Chromium waits a second or more.
      const png = Uint8Array.from(atob(canvas.toDataURL().split(",")[1] ?? ""), (byte) => byte.charCodeAt(0));
      if (png.length) download(`rockfall-rock-${scene.moment.rock}.png`, png, "image/png");
      else setError("The browser could not make the picture.");
    } catch (problem) {
      if (!isAbort(problem)) setError(messageOf(problem));
    }
  }

  return (
    <section class="stack">
      <h3 class="eyebrow">Picture</h3>
      <div class="row">
        <button type="button" onClick={save}>
          <Icon name="download" /> Save PNG
        </button>
        <span class="small muted">
          {grouped(size.width * size.density)} × {grouped(size.height * size.density)} pixels
        </span>
      </div>
      <Trouble message={error} />
    </section>
  );
}

/** Enough for a few seconds. @param {{rate: number, unit: string}} speed */
const usualRocks = ({ rate, unit }) => BigInt(unit === "rock" ? 4 * rate : Math.ceil(rate / 2.5));

/** @param {{moment: import("../app/state.js").Moment, about: import("../runtime/bridge.js").Solved}} props */
function Animation({ moment, about }) {
  const [typed, type] = useState(/** @type {string | null} */ (null));
  const [job, setJob] = useState(/** @type {AbortController | null} */ (null));
  const [news, tell] = useState(/** @type {{share?: number, done?: string, error?: string}} */ ({}));
  // Closing the dialog cancels.
  useLayoutEffect(() => () => job?.abort(), [job]);

  const { cycle } = about;
  // A rock in the air counts as the first.
  const landed = rocksLanded(moment);

  /** Chooses a period of rocks, and a speed at which they take half a minute or so at most. @param {bigint} period */
  function chooseCycle(period) {
    const fast = SPEEDS.findIndex((speed) => 6n * usualRocks(speed) >= period);
    type(grouped(period));
    setSpeed(Math.max(state.speed.peek(), fast < 0 ? SPEEDS.length : fast));
  }

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function save(event) {
    event.preventDefault();
    if (job) return job.abort();
    const recording = new AbortController();
    const { signal } = recording;
    setJob(recording);
    tell({ share: 0 });
    try {
      const last = least(landed + (await readCount(event.currentTarget, "rocks", signal)), about.last);
      if (landed === about.last) return tell({ error: "This is the last rock that can be shown. Go back first." });
      if (last === landed) return tell({ error: "There are no rocks to play. Ask for at least one." });
      const clip = { first: await sceneNow(), last, view: state.view.peek(), pace: pace.peek() };
      const { bytes, end, seconds } = await record(clip, { signal, onProgress: (share) => tell({ share }) });
      download(`rockfall-from-rock-${landed + 1n}.gif`, bytes, "image/gif");
      const saved = `Saved ${plural(end.rock - landed, "rock")}`;
      const size = `${seconds.toFixed(1)} s, ${grouped(Math.ceil(bytes.length / 1000))} kB`;
      const short = end.rock < last || end.move !== null;
      tell({ done: `${saved}: ${size}.${short ? " The rest did not fit: choose a higher speed." : ""}` });
    } catch (problem) {
      tell(isAbort(problem) ? { done: "Cancelled. Nothing was saved." } : { error: messageOf(problem) });
    } finally {
      setJob(null);
    }
  }

  return (
    <form class="stack" onSubmit={save}>
      <h3 class="eyebrow">Animation</h3>
      <fieldset class="export-fields" disabled={Boolean(job)}>
        <legend class="visually-hidden">What to play</legend>
        <label class="field count-field">
          Rocks to play
          <input
            name="rocks"
            autocomplete="off"
            spellcheck={false}
            value={typed ?? grouped(usualRocks(pace.value))}
            onInput={({ currentTarget }) => {
              type(currentTarget.value);
              tell({});
            }}
          />
        </label>
        <Speed />
      </fieldset>
      <p class="small muted">
        Plays on from this moment, for {MOST_SECONDS} seconds at most.{" "}
        {cycle && (
          <button type="button" class="link" disabled={Boolean(job)} onClick={() => chooseCycle(cycle.period)}>
            Play one cycle
          </button>
        )}
      </p>
      <div class="row">
        <button type="submit">
          <Icon name={job ? "close" : "download"} /> {job ? "Cancel" : "Save GIF"}
        </button>
        {job && <Progress label="Recording…" share={news.share} />}
      </div>
      <p class="small muted" role="status">
        {news.done}
      </p>
      <Trouble message={news.error} />
    </form>
  );
}

const Speed = () => (
  <label class="field">
    Speed of play
    <select value={state.speed.value} onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}>
      {SPEEDS.map(({ rate, unit }, index) => (
        <option key={`${rate} ${unit}`} value={index}>
          {plural(rate, unit)}/s
        </option>
      ))}
    </select>
  </label>
);
