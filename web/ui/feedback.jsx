// What the page shows while it waits, and when something is wrong.
import { outcome } from "../app/outcome.js";

/** @typedef {import("preact").ComponentChildren} Children */

/** @param {{id?: string, message?: string}} props */
export const FieldError = ({ id, message }) =>
  message ? (
    <p class="field-error small" id={id} role="alert">
      {message}
    </p>
  ) : null;

/** @param {{message?: string}} props */
export const Trouble = ({ message }) =>
  message ? (
    <p class="notice bad" role="alert">
      {message}
    </p>
  ) : null;

/** @param {{label: string, share?: number}} props */
export const Progress = ({ label, share }) => (
  <div class="field">
    <span aria-hidden="true">{label}</span>
    {share === undefined ? <progress aria-label={label} /> : <progress aria-label={label} value={share} />}
  </div>
);

/**
 * What `useAsk` got, or why there is nothing to show yet.
 * @template T
 * @param {{of: import("../app/asking.js").Asked<T>, children: (value: T) => Children}} props
 */
export function Reply({ of: { value, error, pending }, children }) {
  if (value !== undefined) return <>{children(value)}</>;
  if (error) return <Trouble message={error} />;
  const now = outcome.value;
  const { phase } = now;
  if (now.phase === "working" && now.search)
    return <Progress label="Waiting for the search…" share={now.search.share} />;
  if (pending || phase === "working") return <Progress label="Working…" />;
  if (phase === "solved") return null;
  return (
    <p class="muted">
      {phase === "stopped" ? "This needs the search, which was stopped." : "This needs a jet pattern."}
    </p>
  );
}
