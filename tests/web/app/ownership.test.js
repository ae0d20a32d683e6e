// Whose input it is, through storage and across tabs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MOST_CHARACTERS, MOST_EARLIER, onShow, ownership } from "../../../web/app/ownership.js";
import { openInputs } from "../../../web/app/saved.js";

const frozen = JSON.parse(readFileSync(new URL("../../frozen/browser-1.json", import.meta.url), "utf8"));
const PUZZLE = {
  width: 7,
  left: 2,
  gap: 3,
  shapes: ["####", ".#.\n###\n.#.", "..#\n..#\n###", "#\n#\n#\n#", "##\n##"],
};
const builtIn = { start: { input: "<<>><", rules: PUZZLE }, examples: ["<<>><", "<", "><><>>"] };
const model = ownership(builtIn);
const [A, B] = ["<><<<>>><", ">>><<>"];
const wide = (width) => ({ ...PUZZLE, width });

function store(items = {}, room = Infinity) {
  const held = { ...items };
  return {
    held,
    read: (name) => (`rockfall.${name}` in held ? JSON.parse(held[`rockfall.${name}`]) : undefined),
    write(name, value, { orKeep } = {}) {
      const fits = (JSON.stringify(value)?.length ?? 0) <= room;
      if (fits || !orKeep) delete held[`rockfall.${name}`];
      if (fits && value !== undefined) held[`rockfall.${name}`] = JSON.stringify(value);
      return fits;
    },
  };
}

class Tab {
  constructor(browser = store(), tab = store()) {
    this.stores = { browser, tab };
    this.open(false);
  }

  open(reloaded) {
    this.saved = openInputs(this.stores, builtIn, reloaded);
    this.inputs = this.saved.first;
  }

  do(action, argument) {
    this.inputs = this.saved.after(this.inputs, (inputs) => model[action](inputs, argument));
    return this;
  }

  get shown() {
    return onShow(this.inputs);
  }

  back() {
    return this.do("bringBack", model.wayBack(this.saved.caughtUp(this.inputs))).shown;
  }

  /** Everything that the page shows or offers. */
  get reachable() {
    return [this.inputs.own, ...model.earlierInputs(this.saved.caughtUp(this.inputs))];
  }
}

/** Lehmer's generator, so that a failure can be run again from its seed. */
function chance(seed) {
  let state = seed * 7919 + 1;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

test("any sequence of actions shows what was last given, and loses nothing of the user's", () => {
  for (let seed = 0; seed < 400; seed++) {
    const [pick, browser] = [chance(seed), store()];
    // The test's own account, in halves: a text or rules are owed from when they are given until they are edited over.
    const owed = new Set();
    const tabs = [];
    let count = 3;
    const newText = () => (count++).toString(2).replaceAll("0", "<").replaceAll("1", ">").padEnd(12, " ");
    const newRules = () => wide(100 + count++);
    const halves = ({ input, rules }) => [input, rules.width].filter((half) => half > 99 || half.length === 12);

    function openTab() {
      const tab = new Tab(browser);
      tabs.push({ tab, own: tab.shown, front: {}, whole: true });
    }
    function own(user, change, whole) {
      if (!whole && !user.whole) for (const half of halves(user.own)) owed.delete(half);
      Object.assign(user, { own: { ...user.own, ...change }, whole });
      for (const half of halves(user.own)) owed.add(half);
    }
    function edit(user, change) {
      user.tab.do("edit", change);
      if (Object.keys(change)[0] in user.front) Object.assign(user.front, change);
      else own(user, change, false);
    }
    function borrow(user, source, front) {
      user.tab.do("borrow", { source, ...front });
      user.front = front;
    }
    const actions = {
      paste(user, input = newText()) {
        user.tab.do("replace", { input });
        user.front = {};
        own(user, { input }, true);
      },
      pasteAgain: (user) => actions.paste(user, pick([...owed].filter((half) => half.length)) ?? A.padEnd(12)),
      pasteJunk: (user) => actions.paste(user, pick(["", "hello", "<<>><"])),
      type: (user) => edit(user, { input: newText() }),
      draw: (user) => edit(user, { rules: newRules() }),
      example: (user) => borrow(user, "example", { input: pick(builtIn.examples) }),
      exhibit: (user) => borrow(user, "gallery", { input: "<<<>", rules: pick([PUZZLE, wide(9)]) }),
      linkToOwnJets: (user) => borrow(user, "link", { input: user.own.input, rules: wide(8) }),
      giveBack(user) {
        user.tab.do("borrow", null);
        user.front = {};
      },
      reset(user) {
        user.tab.do("resetRules");
        if (user.front.rules) user.front.rules = PUZZLE;
        else own(user, { rules: PUZZLE }, true);
      },
      back(user) {
        const offered = model.wayBack(user.tab.inputs);
        if (!offered) return;
        user.tab.do("bringBack", offered);
        Object.assign(user, { own: { input: offered.input, rules: offered.rules }, front: {}, whole: true });
      },
      reload: (user) => user.tab.open(true),
      openTab,
      closeTab: (user) => tabs.splice(tabs.indexOf(user), 1),
    };

    const done = [];
    for (let step = 0; step < 60; step++) {
      if (!tabs.length) openTab();
      const [user, name] = [pick(tabs), pick(Object.keys(actions))];
      done.push(`${tabs.indexOf(user)}:${name}`);
      actions[name](user);
      const story = `seed ${seed}: ${done.join(" ")}`;
      for (const { tab, own, front } of tabs) assert.deepEqual(tab.shown, { ...own, ...front }, story);
      const afterClosingAll = new Tab(store(browser.held)).reachable.flatMap(halves);
      for (const half of owed) assert.ok(afterClosingAll.includes(half), `${half} is lost by ${story}`);
    }
  }
});

test("borrowed rules stay only on request", () => {
  const tab = new Tab().do("borrow", { source: "gallery", input: B, rules: wide(4) });
  assert.deepEqual(tab.do("replace", { input: A }).shown, { input: A, rules: PUZZLE });
  tab.do("borrow", { source: "link", input: B, rules: wide(4) }).do("replace", { rules: wide(4) });
  assert.deepEqual(tab.shown, { input: A, rules: wide(4) });
});

test("going back again and again goes round every input", () => {
  const tab = new Tab();
  for (const input of [A, B, A.slice(0, 5), "a stray paste"]) tab.do("replace", { input });
  tab.do("borrow", { source: "example", input: "<" });
  const round = [1, 2, 3, 4, 5].map(() => tab.back().input);
  assert.deepEqual(round, [A.slice(0, 5), B, A, A.slice(0, 5), B]);
});

test("changed copies are offered, but push out nothing of the user's", () => {
  const tab = new Tab().do("replace", { input: A }).do("replace", { input: B });
  for (let width = 8; width < 8 + 2 * MOST_EARLIER; width++) {
    tab.do("borrow", { source: "gallery", input: "<<<>".repeat(width), rules: PUZZLE });
    tab.do("edit", { rules: wide(5) }).do("edit", { rules: wide(width) });
  }
  assert.deepEqual([tab.back().input, tab.back().input], [B, A]);
  const copies = tab.reachable.filter(({ source }) => source);
  assert.deepEqual(
    copies.map(({ rules }) => rules.width),
    [207, 206, 205, 204, 203, 202, 201, 200],
  );
  assert.equal(tab.do("bringBack", copies[0]).inputs.own.input, A);
});

test("huge inputs give way to each other, not to the small ones", () => {
  const tab = new Tab().do("replace", { input: A });
  for (const end of ["<<", "<>", "><"]) tab.do("replace", { input: end.padStart(0.8 * MOST_CHARACTERS, "<") });
  assert.deepEqual(
    tab.reachable.map(({ input }) => input.slice(-2)),
    ["><", "<>", A.slice(-2)],
  );
});

test("forgetting leaves no trace", () => {
  const tab = new Tab().do("replace", { input: A }).do("edit", { input: B });
  tab.do("borrow", { source: "example", input: "<" });
  for (const input of [B, A]) {
    assert.equal(model.wayBack(tab.inputs).input, input);
    tab.do("forget", model.wayBack(tab.inputs));
    assert.ok(!JSON.stringify([tab.stores.tab.held, tab.stores.browser.held]).includes(input));
  }
});

test("storage that is full keeps what it had, and the tab keeps the rest", () => {
  const browser = store({}, 400);
  const tab = new Tab(browser).do("replace", { input: A });
  for (const input of [B.repeat(100), B, B + B]) tab.do("replace", { input });
  assert.deepEqual([tab.back().input, tab.back().input, tab.back().input], [B, B.repeat(100), A]);
  assert.ok(new Tab(browser).reachable.some(({ input }) => input === A));
});

test("garbled storage opens on the example", () => {
  for (const junk of ["7", "null", '[{"input":"<<"}]', '{"input":"<<","rules":{"width":"7"}}']) {
    const items = Object.fromEntries(["puzzle", "kept", "borrowed"].map((name) => [`rockfall.${name}`, junk]));
    const tab = new Tab(store(items), store(items));
    tab.open(true);
    assert.deepEqual([tab.shown, ...tab.reachable], [builtIn.start, builtIn.start]);
  }
});

test("what version 1.0 stored opens whole, in a new tab and in one that was open", () => {
  const inputsIn = (items) => [JSON.parse(items["rockfall.puzzle"]), ...JSON.parse(items["rockfall.kept"])];
  const browser = store(frozen.localStorage);
  assert.deepEqual(new Tab(browser).reachable, inputsIn(frozen.localStorage));

  assert.deepEqual(new Tab(browser, store(frozen.sessionStorage)).shown, inputsIn(frozen.sessionStorage)[0]);
  const all = (puzzles) => new Set(puzzles.map((puzzle) => JSON.stringify(puzzle)));
  assert.deepEqual(
    all(new Tab(browser).reachable),
    all([...inputsIn(frozen.localStorage), ...inputsIn(frozen.sessionStorage)]),
  );
});
