// Questions to Python, for components. A reply is never shown for another input or other arguments.
/** @import { Calls, Solved } from "../runtime/bridge.js" */
import { useEffect, useState } from "preact/hooks";
import { call } from "../runtime/python.js";
import { toJson } from "./answers.js";
import { isAbort, messageOf } from "./errors.js";
import { firstRocks, restarts, solved } from "./outcome.js";
import { currentJob, inSession } from "./search.js";

/**
 * Calls Python about the current input. Rejects with an AbortError if the input changes first,
 * or has no solution. With `early`, the first rocks will do.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["args"]} args
 * @param {{signal?: AbortSignal, onProgress?: (value: Calls[Name]["progress"]) => void, early?: boolean}} [options]
 */
export async function ask(name, args, { signal, onProgress, early } = {}) {
  const live = signal ? AbortSignal.any([currentJob(), signal]) : currentJob();
  if (!(early && firstRocks.peek())) await inSession();
  live.throwIfAborted();
  const reply = await call(name, args, { signal: live, onProgress });
  live.throwIfAborted();
  return reply;
}

/**
 * @template T
 * @template [Progress=unknown]
 * @typedef {object} Asked
 * @property {T} [value] The reply for these very arguments and this input.
 * @property {T} [previous] The latest reply for this input, to show while waiting.
 * @property {string} [error]
 * @property {Progress} [progress]
 * @property {boolean} pending
 */

/**
 * Asks about the current input, again whenever it or the arguments' values change.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["args"] | null} args Null asks nothing.
 * @returns {Asked<Calls[Name]["result"], Calls[Name]["progress"]>}
 */
export function useAsk(name, args) {
  /** @typedef {Partial<Asked<Calls[Name]["result"], Calls[Name]["progress"]>>} News */
  const about = solved.value;
  const question = args && toJson([name, args]);
  const [held, hold] = useState(/** @type {News & {about?: Solved, question?: string}} */ ({}));
  const fresh = held.about === about && held.question === question;
  const previous = held.about === about ? held.previous : undefined;

  useEffect(() => {
    if (!about || !args || !question) return;
    const asking = new AbortController();
    /** @param {News} news */
    const report = (news) => {
      if (!asking.signal.aborted) hold({ about, question, previous, pending: false, ...news });
    };
    const onProgress = (/** @type {News["progress"]} */ progress) => report({ progress, pending: true });
    ask(name, args, { signal: asking.signal, onProgress }).then(
      (value) => report({ value, previous: value }),
      (error) => isAbort(error) || report({ error: messageOf(error) }),
    );
    return () => asking.abort();
  }, [about, question, restarts.value]);

  return fresh ? { pending: false, ...held } : { previous, pending: Boolean(about && args) };
}

/** Replies are saved, so that a panel is whole when it opens again. @type {Map<string, unknown>} */
const replies = new Map();

/**
 * Like `useAsk`, for a question that is not about the page's input and never changes.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["args"]} args
 */
export function useCall(name, args) {
  /** @typedef {Calls[Name]["result"]} T */
  const question = toJson([name, args]);
  const known = { value: replies.get(question), pending: !replies.has(question) };
  const [asked, setAsked] = useState(/** @type {Asked<T>} */ (known));
  useEffect(() => {
    if (replies.has(question)) return;
    const calling = new AbortController();
    call(name, args, { signal: calling.signal }).then(
      (value) => {
        replies.set(question, value);
        setAsked({ value, pending: false });
      },
      (error) => isAbort(error) || setAsked({ error: messageOf(error), pending: false }),
    );
    return () => calling.abort();
  }, [restarts.value]);
  return asked;
}
