// What the editor of IR and that of rules share.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";

// The page answers by calling back, which CodeMirror forbids in the middle of an update.
export const later = (action: () => void): void => queueMicrotask(action);

/** Takes the editor's accessible name, and what it says while it is empty. */
export const basics = (name: string, invitation: string): Extension => [
  lineNumbers(),
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  placeholder(invitation),
  EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
];

export abstract class TextEditor {
  protected readonly view: EditorView;
  protected document = 0;
  /** Each document has a state of its own, with its own undo history. */
  private readonly parked = new Map<number, EditorState>();

  constructor(
    parent: Element,
    private readonly extensions: Extension,
  ) {
    this.view = new EditorView({ parent, dispatch: (transaction) => this.apply(transaction) });
  }

  protected abstract apply(transaction: Transaction): void;

  show(document: number, text: string): void {
    if (document === this.document) return;
    this.parked.set(this.document, this.view.state);
    this.document = document;
    const parked = this.parked.get(document);
    const fresh = EditorState.create({ doc: text, extensions: this.extensions });
    this.view.setState(parked?.doc.eq(fresh.doc) ? parked : fresh);
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** Each message has three numbers in `places`: its line, its column and its length. */
  showErrors(places: Uint32Array, messages: string[]): void {
    const errors = messages.map((message, index) => {
      const [line, column, length] = places.subarray(3 * index);
      const from = this.offset(line, column);
      return { from, to: this.offset(line, column + Math.max(length, 1)), message, severity: "error" as const };
    });
    this.view.dispatch(setDiagnostics(this.view.state, errors));
  }

  goTo(line: number, column: number): void {
    this.view.dispatch({ selection: { anchor: this.offset(line, column) }, scrollIntoView: true });
    this.view.focus();
  }

  protected line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(number, doc.lines));
  }

  private offset(lineNumber: number, column: number): number {
    const line = this.line(lineNumber);
    return Math.min(line.from + column, line.to);
  }
}
