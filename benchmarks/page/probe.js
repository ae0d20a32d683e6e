// Runs before the page's own scripts, and does what a user would, with a clock in hand.

window.probe = {
  input: () => document.querySelector("textarea"),
  answers: () => ["part1", "part2"].map((id) => document.querySelector(`[data-testid=${id}]`)?.textContent).join(),

  /** The time since navigation at which a change to the document first makes `holds` true. */
  when: (holds) =>
    new Promise((resolve) => {
      const check = () => {
        if (!holds()) return;
        observer.disconnect();
        resolve(performance.now());
      };
      const observer = new MutationObserver(check);
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
      check();
    }),

  /** Pastes jets as soon as there is a field for them, and gives the time at which their answers show. */
  async paste({ jets, answers }) {
    await probe.when(probe.input);
    probe.input().value = jets;
    probe.input().dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
    return probe.read({ answers });
  },

  /** The time at which these answers show. */
  read: ({ answers }) => probe.when(() => probe.answers() === answers),

  /** Enters a rock's number, and resolves once the chamber shows that rock. */
  async jump(rock) {
    const field = document.getElementById("go-to-rock");
    field.value = rock;
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    field.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, key: "Enter" }));
    await probe.when(() => probe.rock() === rock);
  },

  rock: () => document.querySelector("[data-testid=rock]").title.replaceAll(",", ""),

  /** Milliseconds from doing something until the document holds its outcome, and until that is drawn. */
  async time([action, argument]) {
    const start = performance.now();
    await probe[action](argument);
    const changed = performance.now() - start;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return [changed, performance.now() - start];
  },

  /** By its name, which leaves out what is hidden from screen readers. */
  button(name) {
    const spoken = ({ childNodes }) => [...childNodes].map((node) => (node.ariaHidden ? "" : node.textContent));
    const nameOf = (each) => each.ariaLabel ?? spoken(each).join("").trim();
    return [...document.querySelectorAll("button")].find((each) => nameOf(each) === name);
  },

  waiting: () => document.querySelector("#panel [aria-busy=true], #panel progress"),

  /** Call the result to stop watching. It gives the longest task in milliseconds, or 0 if none passed 50. */
  watchTasks() {
    const tasks = [0];
    const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)));
    observer.observe({ type: "longtask" });
    return () => {
      observer.disconnect();
      return Math.max(...tasks);
    };
  },

  /** Seconds from `act` until `done` resolves. */
  async timed(act, done) {
    const start = performance.now();
    act();
    await done();
    return (performance.now() - start) / 1000;
  },

  follow: ([fragment, rock]) =>
    probe.timed(
      () => location.assign(fragment),
      () => probe.when(() => probe.rock() === rock),
    ),

  /** Seconds from pressing a button until the page holds `selector` and the open panel waits for nothing. */
  press: ([name, selector]) =>
    probe.timed(
      () => probe.button(name).click(),
      () => probe.when(() => document.querySelector(selector) && !probe.waiting()),
    ),

  share: () =>
    probe.timed(
      () => probe.button("Share").click(),
      () => probe.when(() => probe.button("Save as a file")),
    ),

  /** Seconds from pressing a button until its file is offered, and the longest task meanwhile if any passed 50 ms. */
  async save(name) {
    const longest = probe.watchTasks();
    const offered = new Promise((resolve) => Object.assign(HTMLAnchorElement.prototype, { click: resolve }));
    const seconds = await probe.timed(
      () => probe.button(name).click(),
      () => offered,
    );
    await new Promise((resolve) => setTimeout(resolve, 100));
    return [seconds, longest()];
  },

  /** Frames a second, the longest task if any passed 50 ms, and rocks a second, over a stretch of play. */
  async watch(seconds) {
    const longest = probe.watchTasks();
    const frame = () => new Promise(requestAnimationFrame);
    const [start, first] = [await frame(), BigInt(probe.rock())];
    let [frames, elapsed] = [0, 0];
    for (; elapsed < seconds; frames++) elapsed = ((await frame()) - start) / 1000;
    return [frames / elapsed, longest(), Number(BigInt(probe.rock()) - first) / elapsed];
  },

  /** Megabytes in use after a collection, in the page and in its worker, Python's memory included. */
  megabytes: async () => (await performance.measureUserAgentSpecificMemory()).bytes / 1e6,
};
