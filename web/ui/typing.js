// Whether a key or a paste is meant for a field.

export const FIELDS =
  "textarea, select, [contenteditable=true], input:not([type=range], [type=checkbox], [type=radio])";

/** @type {(event: Event, selector: string) => boolean} */
export const isIn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** Whether an event is meant for a field or a dialog. @param {Event} event */
export const isTyping = (event) => isIn(event, `${FIELDS}, dialog`);
