import { shortened } from "../../app/format.js";
import { most } from "../../app/numbers.js";
import { Secret } from "../../ui/spoilers.jsx";

const HEIGHT = 16;

/**
 * An outline as bars and as figures. Beside an open column it holds the tower's height, so it can be a secret.
 * @param {{rock: bigint, outline: bigint[]}} props
 */
export function Outline({ rock, outline }) {
  const scale = outline.reduce(most, BigInt(HEIGHT - 1));
  const bars = outline.map((height, x) => `M${x + 0.5} ${HEIGHT}v-${1n + (height * BigInt(HEIGHT - 1)) / scale}`);
  return (
    <Secret rock={rock}>
      <span class="outline">
        <svg
          width="28"
          height={HEIGHT}
          viewBox={`0 0 ${outline.length} ${HEIGHT}`}
          preserveAspectRatio="none"
          aria-hidden="true"
        >
          <path d={bars.join("")} />
        </svg>
        <span class="number">
          {outline.map((height, x) => (
            <span key={x}>{shortened(height).replaceAll(",", "") + (x < outline.length - 1 ? "," : "")}</span>
          ))}
        </span>
      </span>
    </Secret>
  );
}
