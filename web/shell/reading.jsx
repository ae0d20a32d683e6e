// The line under the input box.
import { grouped, plural } from "../app/format.js";
import { borrowedFrom, wayBack } from "../app/inputs.js";
import { outcome } from "../app/outcome.js";
import { solve } from "../app/search.js";
import { state } from "../app/state.js";
import { WayBack } from "./back.jsx";

/**
 * How many jets were read, or why none was.
 * @param {{example: boolean, editable: boolean}} props
 */
export function Reading({ example, editable }) {
  const now = outcome.value;
  if ("message" in now) {
    return (
      <div class={state.input.value || now.phase !== "refused" ? "notice bad row" : "small muted row"} role="alert">
        <span class="message">{now.message}</span>
        <WayBack />
        {now.phase === "refused" && editable && <ShowPlace message={now.message} />}
        {now.phase !== "refused" && (
          <button type="button" onClick={solve}>
            {now.phase === "unread" ? "Go on with the text above" : "Solve it again"}
          </button>
        )}
      </div>
    );
  }
  const found = now.phase === "solved" ? { ...now.solved, jets: now.solved.pattern.length } : now.search;
  const unit = now.phase === "solved" ? now.solved.unit : found?.jets;
  return (
    <p class="small muted" data-testid="jets-read">
      {found && (
        <>
          <strong>{plural(found.jets, "jet")}</strong>
          {unit && unit < found.jets ? `, repeating every ${grouped(unit)}. ` : ". "}
          {found.note && <mark>{found.note}</mark>}
          {borrowedFrom.value === "gallery" && "From the gallery. "}
          {example && !wayBack.value && (
            <span class="aside">Paste your own input, or drop its file here. It never leaves your browser.</span>
          )}
        </>
      )}
      <WayBack />
    </p>
  );
}

/**
 * Selects the character that an error names, which nobody could find in a line of 10,091.
 * @param {{message: string}} props
 */
function ShowPlace({ message }) {
  const [, line, column] = /^Line (\d+), column (\d+):/.exec(message) ?? [];
  function show() {
    const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("jets"));
    const before = box.value.split("\n", Number(line) - 1).reduce((length, text) => length + text.length + 1, 0);
    const at = (before || Number(box.value.startsWith("\ufeff"))) + Number(column) - 1;
    box.focus();
    box.setSelectionRange(at, at + 1);
    box.scrollTop = (at / box.value.length) * box.scrollHeight - box.clientHeight / 2;
  }
  return line ? (
    <button type="button" onClick={show}>
      Show me
    </button>
  ) : null;
}
