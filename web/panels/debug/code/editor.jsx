// CodeMirror on the open file, with the lines that the debugger points at.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isPattern } from "../../../app/texts.js";
import { refusal, take } from "../evidence.js";
import { kindOf } from "../kinds.js";
import { look } from "./look.js";
import { marking, setMarks } from "./marking.js";
import { editFile, fitsLimit, isBlank, project, TOO_LONG } from "./project.js";
import { finding, isCurrent, marks, pointed, run, start, step } from "./run.js";

/** Each file's caret, marks and undo history, kept while another file or panel is open. @type {Map<string, EditorState>} */
const states = new Map();

/** @param {string} name @param {string} doc */
const stateFor = (name, doc) =>
  EditorState.create({
    doc,
    extensions: [
      [lineNumbers(), history(), highlightSpecialChars(), bracketMatching(), indentOnInput(), marking, look],
      name.match(/\.(pyw?|ipynb)$/i) ? pythonLanguage : [],
      indentUnit.of(/^\t/m.test(doc) ? "\t" : "    "),
      placeholder("Paste your Python solver here, or drop its files."),
      keymap.of([{ key: "Mod-Enter", run: () => Boolean(start()) }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({
        "aria-label": `Code of ${name}`,
        "aria-description": "Tab indents. Press Escape, then Tab, to leave.",
        tabindex: "0",
      }),
      EditorState.changeFilter.of(({ docChanged, newDoc }) => {
        if (!docChanged) return true;
        const fits = fitsLimit({ ...project.peek().files, [name]: String(newDoc) });
        refusal.value = fits ? "" : TOO_LONG;
        return fits;
      }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && editFile(name, String(state.doc))),
      EditorView.domEventHandlers({
        // Files are opened as they are anywhere on the page, not put in the middle of the code.
        drop({ dataTransfer }) {
          if (dataTransfer?.files.length) document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
          return Boolean(dataTransfer?.files.length);
        },
        paste({ clipboardData }) {
          const text = clipboardData?.getData("text/plain") ?? "";
          const whole = isBlank(project.peek()) && (isPattern(text) || kindOf(text) === "python");
          if (whole) take(text);
          return whole;
        },
      }),
    ],
  });

/** @param {string} file @returns {import("./marking.js").Marked[]} */
function marksIn(file) {
  const stepped = finding.value?.steps[step.value];
  const noted = marks.value.find((mark) => mark === pointed.value?.place) ?? marks.value[0];
  return [
    ...marks.value.map((mark, rank) => ({
      ...mark,
      kind: /** @type {"suspect" | "likeliest"} */ (rank ? "suspect" : "likeliest"),
      note: mark === noted ? `This line ${mark.why.replace(/\.?$/, ".")}` : "",
    })),
    ...(stepped ? [{ ...stepped, kind: /** @type {const} */ ("stepped") }] : []),
  ].filter((mark) => mark.file === file);
}

/** Only the editor scrolls, and only if the line is near its edge or beyond. @param {EditorView} view @param {number} line */
function bringIntoView(view, line) {
  if (!(line >= 1 && line <= view.state.doc.lines)) return;
  view.requestMeasure({
    read: () => view.lineBlockAt(view.state.doc.line(Math.min(line, view.state.doc.lines)).from),
    write({ top, bottom }, { scrollDOM: box }) {
      const margin = view.defaultLineHeight;
      if (top < box.scrollTop + margin || bottom > box.scrollTop + box.clientHeight - 2 * margin)
        box.scrollTop = top - box.clientHeight * 0.4;
    },
  });
}

/** The page sees only the shadow root's host, and would take these for its own shortcuts. @param {Event} event */
const keepFromPage = (event) => event.stopPropagation();

export function Editor() {
  const host = useRef(/** @type {HTMLDivElement | null} */ (null));
  const editor = useRef(/** @type {EditorView | null} */ (null));
  const { files, open } = project.value;
  const text = files[open] ?? "";
  const ran = run.value?.project.files[open];

  useLayoutEffect(() => {
    const root = host.current?.attachShadow({ mode: "open" });
    editor.current = new EditorView({ parent: root, root });
    return () => editor.current?.destroy();
  }, []);

  const shown = useRef("");
  useLayoutEffect(() => {
    const view = editor.current;
    if (!view) return;
    if (shown.current !== open || String(view.state.doc) !== text) {
      const kept = states.get(open);
      view.setState(kept && String(kept.doc) === text ? kept : stateFor(open, text));
      // An empty file is opened in order to paste into it.
      if (shown.current && !text) view.focus();
      shown.current = open;
    }
    return () => void states.set(open, view.state);
  }, [open, text]);

  useLayoutEffect(() => {
    // In a file that has been edited since, the marks have moved with their lines.
    if (ran === undefined || ran === text) editor.current?.dispatch({ effects: setMarks.of(marksIn(open)) });
  }, [open, ran, text, marks.value, step.value, pointed.value]);

  useLayoutEffect(() => {
    const place = pointed.value?.place;
    if (editor.current && place?.file === open && isCurrent.peek()) bringIntoView(editor.current, place.line);
  }, [open, pointed.value]);

  // biome-ignore lint/a11y/noStaticElementInteractions: the handlers only hold events back
  return <div ref={host} class="code-editor" data-testid="editor" onKeyDown={keepFromPage} onPaste={keepFromPage} />;
}
