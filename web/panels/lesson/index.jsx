// The lesson: how a program finds the cycle, in seven steps, with the live chamber as their picture.
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { addressWith } from "../../app/address.js";
import { borrowedFrom, giveBack, ownInput } from "../../app/inputs.js";
import { clamp } from "../../app/numbers.js";
import { solved } from "../../app/outcome.js";
import { inputsGiven, openLesson, openPanel, state } from "../../app/state.js";
import { CopyButton } from "../../ui/controls.jsx";
import { Reply } from "../../ui/feedback.jsx";
import { Icon } from "../../ui/icons.jsx";
import { isTyping } from "../../ui/typing.js";
import { displaced, onLessonsPattern, takeLessonsPattern, takeOwnPattern, useLoan } from "./pattern.js";
import { isNarrow, useRoom } from "./pictures.jsx";
import { useGuidedChamber } from "./stage.js";
import { Fall } from "./steps/fall.jsx";
import { Proof } from "./steps/proof.jsx";
import { Race } from "./steps/race.jsx";
import { Rules } from "./steps/rules.jsx";
import { Seen } from "./steps/seen.jsx";
import { Skip } from "./steps/skip.jsx";
import { Trap } from "./steps/trap.jsx";
import "./lesson.css";

const STEPS = [
  { name: "Rules", title: "One rock at a time", Step: Rules },
  { name: "Trillion", title: "A trillion is too many", Step: Race },
  { name: "Key", title: "What decides a fall", Step: Fall },
  { name: "Cycle", title: "Wait for a repeat", Step: Seen },
  { name: "Skip", title: "Skip the cycles", Step: Skip },
  { name: "Trap", title: "A false cycle", Step: Trap },
  { name: "Proof", title: "How to be certain", Step: Proof },
];

export function LessonPanel() {
  const number = clamp(Math.trunc(state.step.value), 1, STEPS.length);
  const { title, Step } = /** @type {(typeof STEPS)[0]} */ (STEPS[number - 1]);
  const [heading, opened] = [useRef(/** @type {HTMLHeadingElement | null} */ (null)), useRef(false)];
  useLoan();
  useGuidedChamber();
  const lesson = useRef(/** @type {HTMLDivElement | null} */ (null));
  useRoom(lesson);
  usePageKeys(number);
  useLayoutEffect(() => {
    if (opened.current) {
      heading.current?.focus({ preventScroll: true });
      lesson.current?.querySelector("nav")?.scrollIntoView({ block: isNarrow.peek() ? "start" : "nearest" });
    }
    opened.current = true;
  }, [number]);

  const next = STEPS[number];
  return (
    <div ref={lesson} class="lesson">
      <nav aria-label="The lesson's steps">
        <ol>
          {STEPS.map(({ name }, at) => (
            <li key={name}>
              <button
                type="button"
                aria-current={at + 1 === number ? "step" : undefined}
                data-past={at + 1 < number}
                onClick={() => openLesson(at + 1)}
              >
                {at + 1} <span class="wide-only">{name}</span>
              </button>
            </li>
          ))}
        </ol>
      </nav>
      <div class="lesson-title">
        <h3 ref={heading} tabIndex={-1}>
          {title}
        </h3>
        {onLessonsPattern.value && (
          <CopyButton text={addressWith(`#learn-${number}`)} label="Copy a link to this step">
            Link
          </CopyButton>
        )}
      </div>
      <div class="lesson-step stack">
        <Reply of={{ value: solved.value ?? undefined, pending: false }}>
          {(known) => <Step key={inputsGiven.value} known={known} />}
        </Reply>
      </div>
      <div class="lesson-foot">
        <PatternSwitch />
        <div class="row">
          {number > 1 && (
            <button type="button" class="quiet" onClick={() => openLesson(number - 1)}>
              <Icon name="left" />
              Back
            </button>
          )}
          <button type="button" onClick={() => (next ? openLesson(number + 1) : openPanel("debug"))}>
            {next ? "Next step" : "Check your own program"}
            <Icon name="right" />
          </button>
        </div>
      </div>
    </div>
  );
}

function PatternSwitch() {
  const onOwn = !onLessonsPattern.value;
  if (!onOwn && !ownInput.value && !displaced.value) {
    return <p class="small muted">You can paste your own input instead.</p>;
  }
  const source = onOwn ? borrowedFrom.value : displaced.value?.source;
  return (
    <fieldset class="lesson-switch" aria-label="The pattern to learn on">
      <button type="button" aria-pressed={!onOwn} onClick={() => onOwn && takeLessonsPattern()}>
        Lesson's pattern
      </button>
      <button
        type="button"
        aria-pressed={onOwn}
        onClick={() => onOwn || (borrowedFrom.peek() === "lesson" ? takeOwnPattern() : giveBack())}
      >
        {source === "link" ? "Link's pattern" : "Your pattern"}
      </button>
    </fieldset>
  );
}

/**
 * A presenter's remote sends Page Down and Page Up. They turn the step once there is nothing left to scroll.
 * @param {number} number
 */
function usePageKeys(number) {
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function turn(event) {
      const way = { PageUp: -1, PageDown: 1 }[event.key];
      if (!way || event.ctrlKey || event.metaKey || isTyping(event) || document.querySelector("dialog[open]")) return;
      const room = way < 0 ? scrollY : document.documentElement.scrollHeight - innerHeight - scrollY;
      if (room > 1 || !STEPS[number - 1 + way]) return;
      event.preventDefault();
      openLesson(number + way);
    }
    document.addEventListener("keydown", turn);
    return () => document.removeEventListener("keydown", turn);
  }, [number]);
}
