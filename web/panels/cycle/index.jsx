// Why a trillion rocks can be skipped: the tower repeats, and it must go on repeating.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { plural } from "../../app/format.js";
import { solved } from "../../app/outcome.js";
import { searchLonger } from "../../app/search.js";
import { Reply } from "../../ui/feedback.jsx";
import { Plots } from "./plots.jsx";
import { States } from "./states.jsx";
import { Strips } from "./strips.jsx";
import "./cycle.css";

export function CyclePanel() {
  const panel = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [room, setRoom] = useState(0);
  const [depth, setDepth] = useState(0);
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.width) return;
      setRoom(Math.floor(entry.contentRect.width));
      setDepth(Math.floor(innerHeight - scrollY - entry.target.getBoundingClientRect().top));
    });
    if (panel.current) resizes.observe(panel.current);
    return () => resizes.disconnect();
  }, []);
  return (
    <div ref={panel} class="cycle">
      <Reply of={{ value: solved.value ?? undefined, pending: false }}>
        {(known) => room > 0 && <Story known={known} room={room} depth={depth} />}
      </Reply>
    </div>
  );
}

/**
 * `room` is the panel's width, and `depth` how much of it the first screen shows, in pixels.
 * @param {{known: import("../../runtime/bridge.js").Solved, room: number, depth: number}} props
 */
function Story({ known, room, depth }) {
  const { cycle, last, longer } = known;
  if (!cycle) {
    return (
      <>
        <div class="notice warn row cycle-unproved">
          <p>
            <strong>No cycle was proved</strong> in {plural(last, "rock")}, so there is nothing to skip. The plots show
            the rocks that were really dropped.
          </p>
          {longer !== null && (
            <button type="button" onClick={searchLonger}>
              Search longer
            </button>
          )}
        </div>
        <Plots known={known} />
      </>
    );
  }
  return (
    <>
      <Strips known={known} cycle={cycle} room={room} depth={depth} />
      <States known={known} cycle={cycle} room={room} />
      <Plots known={known} />
    </>
  );
}
