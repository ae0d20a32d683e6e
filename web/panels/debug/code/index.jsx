// The code debugger, which is fetched only when it is first opened.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useWideLayout } from "../../../app/panel.js";
import { Progress } from "../../../ui/feedback.jsx";

const loaded = signal(/** @type {typeof import("./workbench.jsx") | "failed" | null} */ (null));

export function CodeDebugger() {
  useWideLayout();
  useEffect(() => {
    import("./workbench.jsx")
      .catch(() => /** @type {const} */ ("failed"))
      .then((module) => {
        loaded.value = module;
      });
  }, []);

  if (!loaded.value) return <Progress label="Fetching the editor…" />;
  if (loaded.value !== "failed") return <loaded.value.Workbench />;
  // A browser remembers that a module failed, so only a reload tries again.
  return (
    <p class="notice bad row" role="alert">
      The editor could not be fetched. Its first use needs a connection. Your code is kept.
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </p>
  );
}
