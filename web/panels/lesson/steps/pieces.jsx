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
  const tallest = Math.max(...pieces.map(({ stretch }) => stretch.rows));
  const size = fitted(pieces[0]?.stretch.width ?? 1, tallest, 2.75, 8.25);
  /** @type {(at: number, shown: boolean) => import("preact").ComponentChild} */
  function piece(at, shown) {
    const { first, last, stretch } = /** @type {(typeof pieces)[0]} */ (pieces[at]);
    const label = last < first ? "No rocks" : `Rocks ${grouped(first)} to ${grouped(last)}`;
    // Drawn from the same row, so that thin rows are merged alike.
    const moved = { ...stretch, low: 1n };
    return (
      <div class="lesson-piece" data-shown={shown} aria-hidden={!shown} style={{ "--order": at }}>
        <TowerCanvas label={label} stretch={moved} well={false} {...size} />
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
