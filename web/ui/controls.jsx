// Controls that the shell and the panels share. Their styles are in styles/controls.css.
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { brief, grouped } from "../app/format.js";
import { isAbort, messageOf, outcome } from "../app/solver.js";
import { goToRock } from "../app/state.js";
import { colourOf } from "../app/theme.js";
import { call } from "../runtime/python.js";
import { Icon } from "./icons.jsx";
import { cellsOf } from "./pieces.js";

export { Icon };

/** @typedef {import("preact").ComponentChildren} Children */

/**
 * A button that shows only an icon.
 * @param {{icon: import("./icons.jsx").IconName, label: string, keys?: string}
 *   & import("preact").ButtonHTMLAttributes<HTMLButtonElement>} props
 */
export const IconButton = ({ icon, label, keys, ...rest }) => (
  <button type="button" class="icon quiet" aria-label={label} title={keys ? `${label} (${keys})` : label} {...rest}>
    <Icon name={icon} />
  </button>
);

/** @param {{id: string, onFile: (file: File) => void, children: Children}} props */
export function FileButton({ id, onFile, children }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        <Icon name="upload" />
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        data-testid={id}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) onFile(currentTarget.files[0]);
          // So that picking the same file again, once mended, is noticed.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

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

/** @param {{names: string[]}} props */
export const TableHead = ({ names }) => (
  <thead>
    <tr>
      {names.map((name) => (
        <th key={name} scope="col">
          {name}
        </th>
      ))}
    </tr>
  </thead>
);

/**
 * A field for a count, which Python reads on Enter or blur. Enter gives it again even if unchanged.
 * With `onEdit`, which hears of each keystroke, the count is read as it is typed and stays as typed.
 * @param {{label: string, value?: bigint, placeholder?: string, id?: string,
 *   onCount: (count: bigint) => unknown, onEdit?: () => void}} props
 */
export function CountField({ label, value, placeholder, id, onCount, onEdit }) {
  const ownId = useId();
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const [error, setError] = useState("");
  const reading = useRef(new AbortController());

  /** @param {string} text */
  async function read(text, finished = true) {
    reading.current.abort();
    reading.current = new AbortController();
    try {
      if (text.trim()) {
        const count = await call("solving.count", { text }, { signal: reading.current.signal });
        await onCount(/** @type {bigint} */ (count));
      }
      if (!onEdit) setDraft(null);
    } catch (problem) {
      if (finished && !isAbort(problem)) setError(messageOf(problem));
    }
  }

  return (
    <div class="field count-field">
      <label for={id ?? ownId}>{label}</label>
      <input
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
          reading.current.abort();
          setDraft(currentTarget.value);
          setError("");
          onEdit?.();
          if (onEdit) read(currentTarget.value, false);
        }}
        onBlur={() => draft !== null && read(draft)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          read(event.currentTarget.value);
        }}
      />
      <FieldError id={`${ownId}-error`} message={error} />
    </div>
  );
}

/** @param {{text: string, label: string, children?: Children}} props */
export function CopyButton({ text, label, children }) {
  const [result, setResult] = useState(/** @type {"copied" | "denied" | null} */ (null));
  useEffect(() => setResult(null), [text]);
  useEffect(() => {
    const timer = setTimeout(() => result === "copied" && setResult(null), 1600);
    return () => clearTimeout(timer);
  }, [result]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setResult("copied");
    } catch {
      setResult("denied");
    }
  }

  return (
    <>
      <button
        type="button"
        class={children ? "" : "icon quiet"}
        aria-label={label}
        title={label}
        disabled={!text}
        onClick={copy}
      >
        <Icon name={result === "copied" ? "check" : "copy"} />
        {children}
      </button>
      <span role="status" class={result === "denied" ? "field-error small" : "visually-hidden"}>
        {result === "copied" && "Copied."}
        {result === "denied" && "The browser would not copy it. Select the text and copy it by hand."}
      </span>
    </>
  );
}

/** @param {{title: string, open: boolean, onClose: () => void, children: Children}} props */
export function Dialog({ title, open, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => (open ? dialog.current?.showModal() : dialog.current?.close()), [open]);
  return (
    <dialog ref={dialog} aria-label={title} closedby="any" onClose={() => open && onClose()}>
      {open && (
        <div class="dialog-body stack">
          <div class="dialog-title row">
            <h2>{title}</h2>
            <IconButton icon="close" label="Close" onClick={onClose} />
          </div>
          {children}
        </div>
      )}
    </dialog>
  );
}

/** @param {{rock: bigint, children?: Children}} props */
export const RockLink = ({ rock, children }) => (
  <button type="button" class="link" title={`Go to rock ${brief(rock)}`} onClick={() => goToRock(rock)}>
    {children ?? brief(rock)}
  </button>
);

/** @param {{form: import("../runtime/bridge.js").Form, index: number}} props */
export function ShapeIcon({ form, index }) {
  const side = Math.max(4, form.width, form.height);
  const box = `${(form.width - side) / 2} ${(form.height - side) / 2} ${side} ${side}`;
  const path = cellsOf(form).map(([x, y]) => `M${x} ${form.height - 1 - y}h1v1h-1z`);
  return (
    <svg class="shape-icon" width="16" height="16" viewBox={box} role="img" aria-label={`shape ${form.name}`}>
      <path d={path.join("")} fill={colourOf(index)} />
    </svg>
  );
}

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
 * @param {{of: import("../app/solver.js").Asked<T>, children: (value: T) => Children}} props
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
