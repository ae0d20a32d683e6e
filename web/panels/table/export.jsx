// A range of the table, as the file that `rockfall trace` writes.
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../app/asking.js";
import { isAbort, messageOf } from "../../app/errors.js";
import { download } from "../../app/files.js";
import { shortened } from "../../app/format.js";
import { ignoreSecondClick, readCount } from "../../sharing/forms.js";
import { FieldError, Progress } from "../../ui/feedback.jsx";
import { Icon } from "../../ui/icons.jsx";
import { hiding } from "../../ui/spoilers.jsx";

const ENDS = [
  { name: "first", label: "From rock", typed: signal("1") },
  { name: "last", label: "To rock", typed: signal("2022") },
];

export function Export() {
  const [share, setShare] = useState(/** @type {number | null} */ (null));
  const [error, setError] = useState("");
  const job = useRef(new AbortController());
  useEffect(() => () => job.current.abort(), []);

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function save(event) {
    event.preventDefault();
    const form = event.currentTarget;
    job.current.abort();
    const own = new AbortController();
    job.current = own;
    const options = { signal: own.signal, onProgress: (/** @type {unknown} */ done) => setShare(Number(done)) };
    setError("");
    try {
      const first = await readCount(form, "first", own.signal);
      const last = await readCount(form, "last", own.signal);
      const data = await ask("tables.export", { first, last, no_spoilers: hiding.peek() }, options);
      const name = `rockfall-rocks-${shortened(first)}-to-${shortened(last)}.csv`.replaceAll(",", "");
      download(name, /** @type {BlobPart} */ (data), "text/csv");
    } catch (problem) {
      if (!isAbort(problem)) setError(messageOf(problem));
    }
    if (job.current === own) setShare(null);
  }

  return (
    <section class="stack">
      <h3>Export</h3>
      <form class="row rocks-controls" onSubmit={save} onClickCapture={ignoreSecondClick}>
        {ENDS.map(({ name, label, typed }) => (
          <label key={name} class="field count-field">
            {label}
            <input
              name={name}
              value={typed.value}
              autocomplete="off"
              spellcheck={false}
              onInput={({ currentTarget }) => {
                typed.value = currentTarget.value;
              }}
            />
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
      {hiding.value && <p class="small muted">No spoilers is on: heights that begin like an answer are left empty.</p>}
    </section>
  );
}
