// Puts CodeMirror in the place of the SPARQL form's text area, which goes on holding the text for the form.

import { acceptCompletion, autocompletion, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { sparql } from "@codemirror/legacy-modes/mode/sparql";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const KEYWORDS = `SELECT CONSTRUCT DESCRIBE ASK DISTINCT WHERE OPTIONAL UNION MINUS FILTER EXISTS BIND VALUES GRAPH
  GROUP ORDER HAVING LIMIT OFFSET COUNT CONTAINS`.split(/\s+/);

const area = /** @type {HTMLTextAreaElement} */ (document.getElementById("query"));
/** @type {Promise<string[]>} */
const terms = fetch(`${document.documentElement.dataset.root}api/terms`).then((reply) => (reply.ok ? reply.json() : []));

/** @param {import("@codemirror/autocomplete").CompletionContext} context */
async function complete(context) {
  const typed = context.matchBefore(/[?<]?[\w:]*/);
  if (!typed || (typed.from === typed.to && !context.explicit)) return null;
  const variables = new Set(context.state.doc.toString().match(/\?\w+/g));
  variables.delete(typed.text);
  const labels = typed.text.startsWith("?") ? [...variables] : [...(await terms), ...KEYWORDS];
  return { from: typed.from, options: labels.map((label) => ({ label })) };
}

function run() {
  area.form?.requestSubmit();
  return true;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, fontWeight: "600" },
  { tag: tags.atom, color: "var(--link)" },
  { tag: tags.string, color: "var(--doubt)" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

const theme = EditorView.theme({
  "&": { border: "1px solid var(--quiet)", borderRadius: "0.35rem", fontSize: "0.88rem" },
  ".cm-content": { minHeight: "12rem", caretColor: "var(--ink)" },
  ".cm-gutters": { background: "none", border: "0", color: "var(--quiet)" },
  ".cm-tooltip": { background: "var(--panel)", border: "1px solid var(--rule)" },
});

// In a shadow root CodeMirror needs no <style> element, which the content security policy would refuse.
const host = Object.assign(document.createElement("div"), { id: "editor" });
area.after(host);
area.hidden = true;
const root = host.attachShadow({ mode: "open" });
new EditorView({
  root,
  parent: root,
  doc: area.value,
  extensions: [
    StreamLanguage.define(sparql),
    syntaxHighlighting(colours),
    theme,
    lineNumbers(),
    history(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ override: [complete], icons: false }),
    keymap.of([{ key: "Mod-Enter", run }, { key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "The query" }),
    EditorView.updateListener.of(({ state }) => (area.value = state.doc.toString())),
  ],
});
