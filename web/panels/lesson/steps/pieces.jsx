// The tower cut into its lead-in, its cycles and its remainder, side by side.
import { grouped, plural } from "../../../app/format.js";
import { TowerCanvas } from "../../../chamber/canvas.jsx";
import { fitted } from "../pictures.jsx";
import "./pieces.css";

/** @typedef {import("./skip.jsx").Terms} Terms */

/**
 * @param {{pieces: import("../../../runtime/bridge.js").TowerPiece[], terms: Terms,
 *   has: (term: keyof Terms) => boolean, laps: bigint}} props
 */
export function Pieces({ pieces, terms, has, laps }) {
  const [leadIn = 0, ...others] = pieces.map(({ stretch }) => stretch.rows);
  // All are drawn to one scale, but for a lead-in so long that it would leave the cycles too small to see.
  const tallest = Math.max(...others, Math.min(leadIn, 3 * Math.max(...others)));
  /** @type {(at: number, shown: boolean) => import("preact").ComponentChild} */
  function piece(at, shown) {
    const { first, last, stretch } = /** @type {(typeof pieces)[0]} */ (pieces[at]);
    const label = last < first ? "No rocks" : `Rocks ${grouped(first)} to ${grouped(last)}`;
    // Drawn from the same row, so that thin rows are merged alike.
    const moved = { ...stretch, low: 1n };
    return (
      <div class="lesson-piece" data-shown={shown} aria-hidden={!shown} style={{ "--order": at }}>
        <TowerCanvas
          label={label}
          stretch={moved}
          well={false}
          {...fitted(stretch.width, Math.max(stretch.rows, tallest), 2.75, 8.25)}
        />
      </div>
    );
  }
  /** @type {(term: keyof Terms, noun: string) => string} */
  const count = (term, noun) => (has(term) ? plural(terms[term], noun) : `? ${noun}s`);

  return (
    <div class="lesson-pieces" data-testid="pieces">
      <figure>
        <div>{piece(0, true)}</div>
        <figcaption>
          <b>Lead-in</b>
          <span>{count("start", "rock")}</span>
          <span>{count("lead_in", "row")}</span>
        </figcaption>
      </figure>
      <figure>
        <div>
          {piece(1, true)}
          {piece(2, has("gain"))}
          <span aria-hidden="true">⋯</span>
          {piece(3, has("cycles"))}
        </div>
        <figcaption>
          <b>{has("cycles") ? plural(laps, "cycle") : "Whole cycles"}</b>
          <span>{count("period", "rock")} each</span>
          <span>{count("gain", "row")} each</span>
        </figcaption>
      </figure>
      <figure>
        <div>{piece(4, has("rest"))}</div>
        <figcaption>
          <b>Remainder</b>
          <span>{count("rest", "rock")}</span>
          <span>{count("remainder", "row")}</span>
        </figcaption>
      </figure>
    </div>
  );
}
