// The page's state, its stored signals and its saved answers, each in a fresh copy of the modules as after a reload.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const RULES = { width: 7, left: 2, gap: 3, shapes: ["#"] };
const solution = (pattern, height) => ({ pattern, cycle: { gain: 53n }, parts: [{ height }] });
globalThis.opening = { rules: RULES, maxRocks: 10n ** 100n, examples: [{ text: "<<>" }], solved: solution("<<>", 1n) };

const STAND_INS = {
  "rockfall:opening": "export default opening",
  "rockfall:build": "export default packageHash",
  "./theme.js": "export const reducedMotion = { value: false, peek: () => false }",
};
const { outputFiles } = await build({
  stdin: {
    contents: ["state", "inputs", "storage", "answers"].map((name) => `export * from "./${name}.js";`).join(""),
    resolveDir: fileURLToPath(new URL("../../../web/app", import.meta.url)),
  },
  bundle: true,
  write: false,
  globalName: "app",
  plugins: [
    {
      name: "stand-ins",
      setup({ onResolve, onLoad }) {
        onResolve({ filter: /^rockfall:|theme/ }, ({ path }) => ({ path, namespace: "stand-in" }));
        onLoad({ filter: /./, namespace: "stand-in" }, ({ path }) => ({ contents: STAND_INS[path] }));
      },
    },
  ],
});
const run = new Function("window", "packageHash", `${outputFiles[0].text}; return app`);

function area() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}
const newTab = (localStorage = area()) => ({ localStorage, sessionStorage: area() });
const load = (window = newTab(), packageHash = "one") => run(window, packageHash);

test("moments stay within the tower, and a new input starts over", () => {
  const { state, goToRock, goToRow, markedRow, replaceInput } = load();
  goToRock(10n ** 101n);
  assert.deepEqual([state.moment.value.rock, state.playing.value], [10n ** 100n, false]);
  goToRock(-3n);
  assert.equal(state.moment.value.rock, 0n);
  goToRock(9n);
  goToRow(5n);
  replaceInput("<>");
  assert.deepEqual(
    [state.moment.value.rock, state.view.value.row, markedRow.value, state.playing.value],
    [0n, null, null, true],
  );
});

test("the zoom goes along with the speed until the user sets it", () => {
  const { state, SPEEDS, setSpeed, zoomTo, goToRock, pace } = load();
  setSpeed(99);
  assert.equal(state.view.value.rows, SPEEDS.at(-1).rows);
  zoomTo(77.4);
  goToRock(5n, { play: true });
  assert.deepEqual([state.view.value.rows, pace.value.unit, state.moment.value.move], [77, "move", 0]);
});

test("a reload keeps the panel and what is borrowed; a new tab has only the user's own", () => {
  const window = newTab();
  const first = load(window);
  first.replaceInput("<><");
  first.borrow("gallery", { input: ">>", rules: { ...RULES, width: 4 } });
  first.openLesson(4);
  first.setNoSpoilers(true);
  first.giveBack("lesson");
  const seen = ({ state, isPuzzle }) =>
    [state.input, isPuzzle, state.panel, state.step, state.noSpoilers].map(({ value }) => value);
  assert.deepEqual(seen(load(window)), [">>", false, "learn", 4, true]);
  assert.deepEqual(seen(load(newTab(window.localStorage))), ["<><", true, null, 1, true]);
});

test("a stored signal ignores a value of another kind, and leaves room for the inputs", () => {
  const window = newTab();
  const { storedSignal } = load(window);
  storedSignal("fields", { text: "" }).value = { text: "3068" };
  assert.deepEqual(storedSignal("fields", { text: "" }).value, { text: "3068" });
  assert.deepEqual(storedSignal("fields", { text: 0 }).value, { text: 0 });
  storedSignal("fields", { text: "" }).value = { text: "#".repeat(1e6) };
  assert.equal(storedSignal("fields", { text: "" }).value.text.length, 1e6);
  assert.equal(window.localStorage.getItem("rockfall.fields"), null);
});

test("saved answers are known only for the same input, rules and build, and go with their input", () => {
  const [window, found, puzzle] = [newTab(), solution("<><", 2n ** 70n), { input: "<><", rules: RULES }];
  const app = load(window);
  app.replaceInput("<><");
  app.saveAnswers(found);
  app.borrow("example", { input: ">" });
  app.saveAnswers(solution(">", 5n));

  const { knownAnswers } = load(newTab(window.localStorage));
  assert.deepEqual(knownAnswers(puzzle), found);
  assert.equal(knownAnswers({ ...puzzle, input: "<><>" }), null);
  assert.equal(knownAnswers({ ...puzzle, rules: { ...RULES, shapes: ["##"] } }), null);
  assert.equal(load(window, "another").knownAnswers(puzzle), null);

  app.forget();
  assert.ok(![...window.localStorage.items.values(), ...window.sessionStorage.items.values()].join().includes("<><"));
});
