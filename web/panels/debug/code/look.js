// The editor's styles. They cannot be in code.css, since the editor lives in a shadow root: there CodeMirror needs no
// <style> element, which the page's policy forbids. The page's custom properties still reach it.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { countColumn } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.operatorKeyword], color: "var(--accent)" },
  { tag: [tags.string, tags.escape], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], fontWeight: "700" },
]);

const layout = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "var(--s2) 0", caretColor: "var(--ink)" },
  ".cm-line": {
    "--hang": "min(var(--indent, 0ch) + 4ch, 45vw)",
    padding: "0 var(--s2) 0 calc(var(--s2) + var(--hang))",
    textIndent: "calc(-1 * var(--hang))",
  },
  ".cm-placeholder": { color: "var(--muted)", textIndent: "0" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.75rem", padding: "0 var(--s2)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--line)" },
  ".suspect": { background: "color-mix(in srgb, var(--bad-soft) 55%, var(--surface))" },
  ".likeliest": { background: "var(--bad-soft)" },
  ".stepped:not(.likeliest)": { background: "var(--accent-soft)" },
  ".cm-gutterElement:is(.suspect, .likeliest)": { color: "var(--bad)", fontWeight: "700" },
  ".cm-gutterElement:is(.likeliest, .noted)": { background: "var(--bad-soft)" },
  ".cm-gutterElement.stepped.stepped": { position: "relative", isolation: "isolate", color: "var(--surface)" },
  ".cm-gutterElement.stepped::before": {
    content: '""',
    position: "absolute",
    zIndex: "-1",
    inset: "0 0 auto",
    height: "1.6em",
    background: "var(--accent)",
    clipPath: "polygon(0 0, calc(100% - 6px) 0, 100% 50%, calc(100% - 6px) 100%, 0 100%)",
  },
  ".note code": { display: "inline-block", color: "var(--ink)", fontFamily: "var(--mono)", fontSize: "0.9em" },
  ".note": {
    padding: "var(--s1) var(--s3) 0.375rem var(--s2)",
    background: "var(--bad-soft)",
    color: "var(--bad)",
    font: "550 var(--small) / 1.35 var(--sans)",
    fontVariantLigatures: "none",
  },
});

/** Long lines wrap, so that no fault hides past the edge. What wraps stays right of the line's own indent. */
const hangingIndents = EditorView.decorations.of(({ state: { doc, tabSize }, viewport }) => {
  const ranges = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { text, from } = doc.line(number);
    const columns = countColumn(text, tabSize, text.search(/\S|$/));
    if (columns) ranges.push(Decoration.line({ attributes: { style: `--indent: ${columns}ch` } }).range(from));
  }
  return Decoration.set(ranges);
});

export const look = [syntaxHighlighting(colours), layout, EditorView.lineWrapping, hangingIndents];
