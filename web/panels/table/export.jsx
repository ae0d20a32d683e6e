// A range of the table, as the file that `rockfall trace` writes.
import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../../app/files.js";
import { brief } from "../../app/format.js";
import { ask, isAbort, messageOf } from "../../app/solver.js";
import { OPENING, state } from "../../app/state.js";
import { FieldError, Icon, Progress } from "../../ui/controls.jsx";
import { isSecret } from "../../ui/spoilers.jsx";

const ENDS = { first: "From rock", last: "To rock" };

/** Secret rocks lie in a run around each part's. */
function secretRocks() {
  const secrets = [];
  for (const { rocks } of OPENING.solved.parts) {
    for (let away = 0n; isSecret(rocks + away); away++) secrets.push(rocks - away, rocks + away);
  }
  return secrets;
}

export function Export() {
  const [share, setShare] = useState(/** @type {number | null} */ (null));
  const [error, setError] = useState("");
  const job = useRef(new AbortController());
  useEffect(() => () => job.current.abort(), []);

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function save(event) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    job.current.abort();
    const own = new AbortController();
    job.current = own;
    const options = { signal: own.signal, onProgress: (/** @type {unknown} */ done) => setShare(Number(done)) };
    setError("");
    try {
      const read = (/** @type {string} */ end) => ask("solving.count", { text: String(form.get(end)) }, options);
      const [first, last] = /** @type {[bigint, bigint]} */ (await Promise.all(Object.keys(ENDS).map(read)));
      const data = await ask("tables.export", { first, last, hidden: secretRocks() }, options);
      const name = `rockfall-rocks-${brief(first)}-to-${brief(last)}.csv`.replaceAll(",", "");
      download(name, /** @type {BlobPart} */ (data), "text/csv");
    } catch (problem) {
      if (!isAbort(problem)) setError(messageOf(problem));
    }
    if (job.current === own) setShare(null);
  }

  return (
    <section class="stack">
      <h3>Export</h3>
      <form class="row rocks-controls" onSubmit={save}>
        {Object.entries(ENDS).map(([name, label]) => (
          <label key={name} class="field count-field">
            {label}
            <input name={name} defaultValue={name === "first" ? "1" : "2022"} autocomplete="off" spellcheck={false} />
          </label>
        ))}
        <button type="submit">
          <Icon name="download" /> Download CSV
        </button>
        {share !== null && (
          <button type="button" onClick={() => job.current.abort()}>
            Cancel
          </button>
        )}
      </form>
      {share !== null && <Progress label="Writing…" share={share} />}
      <FieldError message={error} />
      {state.noSpoilers.value && <p class="small muted">No spoilers is on: heights near the answers are left empty.</p>}
    </section>
  );
}
