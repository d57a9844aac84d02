// CodeMirror, with just the handles that the page needs. `app/src/codemirror.rs` declares the same for Rust.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { language } from "./language";

/** Marks a change that the page made, and so need not be told of. */
const fromPage = Annotation.define<boolean>();

const setLights = StateEffect.define<DecorationSet>();
const lights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, transaction) =>
    transaction.effects.find((effect) => effect.is(setLights))?.value ?? old.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;

  /** `onPoint` gets the line under the pointer, or 0; or with `picked`, the line that the cursor was moved to. */
  constructor(
    parent: Element,
    text: string,
    onChange: (text: string) => void,
    onPoint: (line: number, picked: boolean) => void,
    claimPaste: (text: string) => boolean,
  ) {
    // The page answers by calling back, which CodeMirror forbids in the middle of an update.
    const later = queueMicrotask.bind(window);
    const events = EditorView.domEventHandlers({
      paste: (event) => claimPaste(event.clipboardData?.getData("text/plain") ?? ""),
      mousemove: (event, view) => onPoint(view.state.doc.lineAt(view.posAtCoords(event, false)).number, false),
      mouseleave: () => onPoint(0, false),
    });
    const updates = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (transactions.some((transaction) => transaction.annotation(fromPage))) return;
      if (docChanged) {
        later(() => onChange(state.doc.toString()));
      } else if (state.selection.main.empty && transactions.some((transaction) => transaction.isUserEvent("select"))) {
        later(() => onPoint(state.doc.lineAt(state.selection.main.head).number, true));
      }
    });
    const extensions = [
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      placeholder("Paste LLVM IR, or drop a .ll file or an LLVM debug log."),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "LLVM IR", tabindex: "0" }),
      language,
      lights,
      events,
      updates,
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  /** Replaces the text, as one step that can be undone. */
  load(text: string): void {
    const { doc } = this.view.state;
    if (doc.toString() === text) return;
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: [fromPage.of(true), isolateHistory.of("full")],
    });
    this.view.scrollDOM.scrollTop = 0;
  }

  showError(lineNumber: number, column: number, length: number, message: string): void {
    const line = this.line(lineNumber);
    const from = Math.min(line.from + column, line.to);
    const to = Math.min(from + Math.max(length, 1), line.to);
    this.view.dispatch(setDiagnostics(this.view.state, [{ from, to, message, severity: "error" }]));
  }

  clearError(): void {
    this.view.dispatch(setDiagnostics(this.view.state, []));
  }

  goToError(): void {
    forEachDiagnostic(this.view.state, (_, anchor) =>
      this.view.dispatch({ selection: { anchor }, scrollIntoView: true }),
    );
    this.view.focus();
  }

  light(lit: number, touched: Uint32Array): void {
    const mark = (line: number, name: string) => Decoration.line({ class: name }).range(this.line(line).from);
    const marks = Array.from(touched, (line) => mark(line, "touched")).concat(lit > 0 ? [mark(lit, "lit")] : []);
    this.view.dispatch({ effects: setLights.of(Decoration.set(marks, true)) });
  }

  /** Scrolls a line into view, unless the user is at work in the editor. On a phone, the page itself stays put. */
  reveal(line: number, passes = 3): void {
    if (this.view.hasFocus) return;
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(this.line(line).from),
      write: ({ top, bottom }, { scrollDOM }) => {
        if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
          scrollDOM.scrollTop = top - scrollDOM.clientHeight / 4;
          // The heights of wrapped lines are guesses until they have been in view.
          if (passes > 1) requestAnimationFrame(() => this.reveal(line, passes - 1));
        }
      },
    });
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(number, doc.lines));
  }
}
