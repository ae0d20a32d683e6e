// Drawn on an 18 by 18 grid.
const STROKES = {
  copy: "M6.5 6.5h8.5v8.5h-8.5zM3 11.5V3h8.5",
  check: "M3.5 9.5l3.7 3.7 7.3-8",
  download: "M9 2.5v9M5.5 8.2 9 11.7l3.5-3.5M3 15.2h12",
  upload: "M9 11.7v-9M5.5 6 9 2.5 12.5 6M3 15.2h12",
  share: "M9 11V2.5M6 5.2l3-3 3 3M5 8H3.5v7.5h11V8H13",
  image: "M2.5 3.5h13v11h-13zM2.5 12.5l4-4 3.5 3.5 2-2 3.5 3.5M11.7 6.7h.1",
  close: "M4 4l10 10M14 4 4 14",
  plus: "M9 3.5v11M3.5 9h11",
  minus: "M3.5 9h11",
  help: "M6.2 6.2A2.8 2.8 0 1 1 10.3 8.6C9.4 9.1 9 9.7 9 10.8M9 14.2v.1",
  left: "M11 4 6 9l5 5",
  right: "M7 4l5 5-5 5",
  down: "M4 6.5l5 5 5-5",
  first: "M13.5 4l-5 5 5 5M4.5 4v10",
  last: "M4.5 4l5 5-5 5M13.5 4v10",
  floor: "M4 4.5l5 5 5-5M4 13.5h10",
  reset: "M3.6 6.5A6 6 0 1 1 3 9.5M3.2 2.8v3.9h3.9",
  text: "M7 3 5.5 15M12.5 3 11 15M3.5 6.7H15M3 11.3h11.5",
  bug: "M5.5 7.5h7V11a3.5 3.5 0 0 1-7 0zM6.7 7.5V6a2.3 2.3 0 0 1 4.6 0v1.5M9 10v4.5M2.5 10.5h3M12.5 10.5h3M3.2 6l2.3 1.7M14.8 6l-2.3 1.7M3.4 15l2.5-2.2M14.6 15l-2.5-2.2M6.3 2.6l1.3 1.5M11.7 2.6l-1.3 1.5",
  cycle: "M3 8.5A6 6 0 0 1 14 5.7M14.5 2.5v3.6h-3.6M15 9.5A6 6 0 0 1 4 12.3M3.5 15.5v-3.6h3.6",
  sun: "M9 6a3 3 0 1 0 0 6 3 3 0 0 0 0-6M9 1.5v1.5M9 15v1.5M1.5 9H3M15 9h1.5M3.7 3.7l1 1M13.3 13.3l1 1M3.7 14.3l1-1M13.3 4.7l1-1",
  moon: "M15 10.7A6.4 6.4 0 1 1 7.3 3 5.3 5.3 0 0 0 15 10.7z",
};

const SOLIDS = {
  play: "M5.5 3.5v11l9-5.5z",
  pause: "M5 4h1.8v10H5zM11.2 4H13v10h-1.8z",
};

const PATHS = { ...STROKES, ...SOLIDS };

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{name: IconName}} props */
export const Icon = ({ name }) => (
  <svg class="glyph" viewBox="0 0 18 18" aria-hidden="true">
    <path d={PATHS[name]} fill={name in SOLIDS ? "currentColor" : "none"} />
  </svg>
);
