import { useEffect, useId, useRef, useState } from "preact/hooks";
import { isAbort, messageOf } from "../app/errors.js";
import { grouped } from "../app/format.js";
import { call } from "../runtime/python.js";
import { FieldError } from "./feedback.jsx";
import { isIn } from "./typing.js";

/**
 * A field for a count, which Python reads on Enter or blur. Enter gives it again even if unchanged, and Esc cancels.
 * An error floats over the page, so that it moves nothing, and goes with its text once `value` or `context` changes.
 * With `onEdit`, which hears of each keystroke, the count is read as it is typed and stays as typed.
 * @param {{label: string, value?: bigint, context?: unknown, placeholder?: string, id?: string,
 *   onCount: (count: bigint) => unknown, onEdit?: () => void}} props
 */
export function CountField({ label, value, context, placeholder, id, onCount, onEdit }) {
  const ownId = useId();
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const [error, setError] = useState("");
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const reading = useRef(new AbortController());
  /** Whether leaving the field should give its text. Esc leaves it before the next render. */
  const unread = useRef(false);

  function cancel() {
    reading.current.abort();
    unread.current = false;
    setDraft(null);
    setError("");
  }

  useEffect(() => {
    if (error && document.activeElement !== field.current) cancel();
  }, [value, context]);

  /** @param {string} text */
  async function read(text, finished = true) {
    reading.current.abort();
    reading.current = new AbortController();
    const { signal } = reading.current;
    unread.current = !finished;
    try {
      if (text.trim()) await onCount(await call("solving.count", { text }, { signal }));
      if (signal.aborted) return;
      unread.current = false;
      if (!onEdit) setDraft(null);
    } catch (problem) {
      if (finished && !isAbort(problem)) setError(messageOf(problem));
    }
  }

  /** @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event */
  function keyDown(event) {
    if (event.key === "Enter") {
      event.preventDefault();
      read(event.currentTarget.value);
    } else if (event.key === "Escape" && (error || (unread.current && !onEdit))) {
      // This Esc is for the field; the next one closes the dialog.
      if (isIn(event, "dialog")) event.preventDefault();
      cancel();
    }
  }

  return (
    <div class="field count-field">
      <label for={id ?? ownId}>{label}</label>
      <input
        ref={field}
        id={id ?? ownId}
        type="text"
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="go"
        placeholder={placeholder}
        value={draft ?? (value === undefined ? "" : grouped(value))}
        aria-invalid={Boolean(error)}
        aria-describedby={error ? `${ownId}-error` : undefined}
        onInput={({ currentTarget }) => {
          cancel();
          unread.current = true;
          setDraft(currentTarget.value);
          onEdit?.();
          if (onEdit) read(currentTarget.value, false);
        }}
        onBlur={({ currentTarget }) => unread.current && read(currentTarget.value)}
        onKeyDown={keyDown}
      />
      <FieldError id={`${ownId}-error`} message={error} />
    </div>
  );
}
