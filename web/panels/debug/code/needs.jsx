// What a solver cannot run without: a file of its own, or a call to one of its functions.
import { useState } from "preact/hooks";
import { Icon } from "../../../ui/icons.jsx";
import { attempt } from "../evidence.js";
import { AddFiles } from "./files.jsx";
import { addCode, change, project } from "./project.js";
import { start } from "./run.js";

/** @param {{module: string}} props */
function MissingFile({ module }) {
  const name = `${module.replaceAll(".", "/")}.py`;
  const paste = () => attempt(() => addCode(project.peek().files[name] ?? "", name));
  return (
    <>
      <div class="row">
        <AddFiles id="missing-file" class="primary" as={name} onAdded={() => start()}>
          <Icon name="upload" />
          Open {name} and run
        </AddFiles>
        <button type="button" onClick={paste}>
          Paste its code
        </button>
      </div>
      <p class="small muted">
        If it is a library and not a file of yours: this page has only NumPy. The command <code>rockfall debug</code>{" "}
        does the same on your computer, with all that you have installed.
      </p>
    </>
  );
}

/** @param {string} call */
function runWith(call) {
  change({ call });
  start();
}

/** @param {{calls: string[]}} props */
function Calls({ calls }) {
  const [own, setOwn] = useState("");
  return (
    <>
      <ul class="code-samples" aria-label="Calls to try">
        {calls.map((call) => (
          <li key={call}>
            <button type="button" onClick={() => runWith(call)}>
              <Icon name="play" />
              <code>{call}</code>
            </button>
          </li>
        ))}
      </ul>
      <form
        class="row code-call"
        onSubmit={(event) => {
          event.preventDefault();
          runWith(own);
        }}
      >
        <input
          type="text"
          class="number"
          aria-label="Another call"
          placeholder="Or type a call"
          autocapitalize="off"
          spellcheck={false}
          value={own}
          onInput={({ currentTarget }) => setOwn(currentTarget.value)}
        />
        <button type="submit" disabled={!own.trim()}>
          Call it
        </button>
      </form>
    </>
  );
}

/** @param {{need: import("../../../runtime/bridge.js").CodeNeed}} props */
export const Need = ({ need }) =>
  need.kind === "call" ? <Calls calls={need.calls} /> : <MissingFile module={need.name} />;
