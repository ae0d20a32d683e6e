/** @import { Calls } from "../runtime/bridge.js" */
import { useEffect, useState } from "preact/hooks";
import { call } from "../runtime/python.js";
import { isAbort, messageOf, restarts } from "./solver.js";

/** Replies, kept so that a panel is whole when it opens again. @type {Map<string, unknown>} */
const replies = new Map();

/**
 * Like `useAsk`, for a question that is not about the page's input and never changes.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["args"]} args
 */
export function useCall(name, args) {
  /** @typedef {Calls[Name]["result"]} T */
  const question = JSON.stringify([name, args]);
  const known = { value: replies.get(question), pending: !replies.has(question) };
  const [asked, setAsked] = useState(/** @type {import("./solver.js").Asked<T>} */ (known));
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
