// The solver's files, as tabs above the editor.
import { useRef } from "preact/hooks";
import { readText } from "../../../app/files.js";
import { Icon } from "../../../ui/icons.jsx";
import { attempt, take } from "../evidence.js";
import { addCode, change, isBlank, project, removeFile } from "./project.js";
import { marks } from "./run.js";

/**
 * A button that adds files to the solver.
 * @param {{id: string, as?: string, onAdded?: () => void} & import("preact").ButtonHTMLAttributes<HTMLButtonElement>} props
 *   With `as`, it takes one file and gives it that name.
 */
export function AddFiles({ id, as, onAdded, ...rest }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {File[]} files */
  const add = (files) =>
    attempt(async () => {
      const read = await Promise.all(files.map(async (file) => ({ name: file.name, text: await readText(file) })));
      await Promise.all(read.map(({ name, text }) => (as ? addCode(text, as) : take(text, name))));
      if (files.length) onAdded?.();
    });
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()} {...rest} />
      <input
        ref={picker}
        type="file"
        hidden
        multiple={!as}
        data-testid={id}
        onChange={({ currentTarget }) => {
          add([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

export function Files() {
  const { files, open } = project.value;
  const names = Object.keys({ ...files, [open]: "" });
  const removable = names.length > 1 || !isBlank(project.value);
  return (
    <>
      <ul class="code-files" aria-label="Files">
        {names.map((name) => (
          <li key={name} data-marked={marks.value.some(({ file }) => file === name)}>
            <button type="button" aria-current={name === open} onClick={() => change({ open: name })}>
              {name}
            </button>
            {removable && name === open && (
              <button type="button" aria-label={`Remove ${name}`} title="Remove" onClick={() => removeFile(name)}>
                <Icon name="close" />
              </button>
            )}
          </li>
        ))}
      </ul>
      <AddFiles id="code-files" class="quiet">
        <Icon name="upload" />
        <span class="wide-only">Open files</span>
      </AddFiles>
    </>
  );
}

/** How the solver is started, where there is a choice. */
export function Launch() {
  const { files, main, call, arguments: given } = project.value;
  const programs = Object.keys(files).filter((name) => /\.(pyw?|ipynb)$/i.test(name));
  const readsArguments = given || programs.some((name) => /\b(argv|argparse|click|typer)\b/.test(files[name] ?? ""));
  if (programs.length < 2 && !call && !readsArguments) return null;
  return (
    <div class="code-launch row small muted">
      {programs.length > 1 && (
        <label class="row">
          Start from
          <select value={main} onChange={({ currentTarget }) => change({ main: currentTarget.value, call: "" })}>
            <option value="">the likeliest file</option>
            {programs.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {readsArguments && (
        <label class="row">
          Arguments
          <input
            type="text"
            class="number"
            autocapitalize="off"
            spellcheck={false}
            placeholder="input.txt"
            value={given}
            onInput={({ currentTarget }) => change({ arguments: currentTarget.value })}
          />
        </label>
      )}
      {call && (
        <span>
          Then calls <code>{call}</code>.{" "}
          <button type="button" class="link" onClick={() => change({ call: "" })}>
            Don’t
          </button>
        </span>
      )}
    </div>
  );
}
