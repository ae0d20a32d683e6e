import { retry, status } from "../runtime/python.js";
import { Progress } from "../ui/feedback.jsx";

/** How Python's start is going; nothing once it is ready. */
export function Loading() {
  const { phase, progress, message } = status.value;
  if (phase === "ready") return null;
  return phase === "loading" ? (
    <div class="loading">
      <Progress label="Loading Python…" share={progress} />
    </div>
  ) : (
    <div class="notice bad row" role="alert">
      <span>{message}</span>
      <button type="button" onClick={retry}>
        Retry
      </button>
    </div>
  );
}
