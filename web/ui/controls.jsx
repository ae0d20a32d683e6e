// Controls that the shell and the panels share. Their styles are in styles/controls.css.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./icons.jsx";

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
