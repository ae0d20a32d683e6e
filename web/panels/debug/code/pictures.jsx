// The pictures of a finding, which the page's own Python draws from the sandbox's figures.
/** @import { CodeFalls } from "../../../runtime/bridge.js" */
import { useCall } from "../../../app/asking.js";
import { state } from "../../../app/state.js";
import { Progress } from "../../../ui/feedback.jsx";
import { ConfusedMoments } from "../moments.jsx";
import { DepartureReplay } from "../replay.jsx";
import { goToMove, made } from "./run.js";

/** @param {{error?: string}} props */
const Waiting = ({ error }) => (error ? <p class="small muted">{error}</p> : <Progress label="Drawing…" />);

/** @param {{jets: string | null, falls: CodeFalls}} props */
export function Falls({ jets, falls: { rock, low, rows, theirs } }) {
  const { value, error } = useCall("programs.falls", {
    jets: jets ?? state.input.value,
    ...{ rock, low, rows, picture: theirs.picture },
    moves: theirs.moves.map(({ kind, x, y, jet }) => [kind, x, y, jet]),
  });
  if (!value) return <Waiting error={error} />;
  /** @type {(cell: [number, number]) => [number, number]} */
  const inPicture = ([x, y]) => [x, y - low];
  const mistaken = { ...value.mistaken, appears: inPicture(theirs.appears), erased: theirs.erased.map(inPicture) };
  return <DepartureReplay departure={{ ...value, mistaken }} title="Your solver" made={made.value} onMade={goToMove} />;
}

/** @param {{jets: string | null, moments: [number, number]}} props */
export function Moments({ jets, moments: [first, second] }) {
  const { value, error } = useCall("programs.confusion", { jets: jets ?? state.input.value, first, second });
  return value ? <ConfusedMoments confusion={value} linked={!jets} /> : <Waiting error={error} />;
}
