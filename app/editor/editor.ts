// CodeMirror, with just the handles that the page needs. `app/src/codemirror.rs` declares the same for Rust.

import { Compartment, type Extension, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { language } from "./language";
import { basics, later, TextEditor } from "./text";

export { RuleEditor } from "./rules";

/** What the editor tells the page, and asks of it. */
export interface Page {
  edited(document: number, text: string, isUndo: boolean): void;
  /** The id of a new document if the change makes the text another piece of work, and else 0. */
  successor(before: string, after: string, isWhole: boolean, isPaste: boolean): number;
  replaced(document: number, text: string): void;
  /** Undo, or redo, has run out of this document's own history. */
  exhausted(isRedo: boolean): void;
  /** The line under the pointer, or 0; or with `picked`, the line that the cursor was moved to. */
  pointed(line: number, picked: boolean): void;
  claimsPaste(text: string): boolean;
}

const setLights = StateEffect.define<DecorationSet>();
const lights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, transaction) =>
    transaction.effects.find((effect) => effect.is(setLights))?.value ?? old.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});
const wrapping = new Compartment();

function replacesAll({ changes, startState }: Transaction): boolean {
  let isWhole = false;
  changes.iterChangedRanges((from, to) => (isWhole ||= from === 0 && to === startState.doc.length));
  return isWhole || (startState.selection.main.from === 0 && startState.selection.main.to === startState.doc.length);
}

function extensions(page: Page): Extension {
  const exhausted = (isRedo: boolean) => (): boolean => (later(() => page.exhausted(isRedo)), true);
  return [
    basics("LLVM IR", "Paste LLVM IR, or drop a .ll file or an LLVM debug log."),
    keymap.of([
      { key: "Mod-z", run: exhausted(false) },
      { key: "Mod-y", run: exhausted(true) },
      { key: "Mod-Shift-z", run: exhausted(true) },
    ]),
    wrapping.of([]),
    language,
    lights,
    EditorView.domEventHandlers({
      paste: (event) => page.claimsPaste(event.clipboardData?.getData("text/plain") ?? ""),
      mousemove: (event, view) => page.pointed(view.state.doc.lineAt(view.posAtCoords(event, false)).number, false),
      mouseleave: () => page.pointed(0, false),
    }),
  ];
}

export class Editor extends TextEditor {
  constructor(
    parent: Element,
    private readonly page: Page,
  ) {
    super(parent, extensions(page));
  }

  protected apply(transaction: Transaction): void {
    const { page, document } = this;
    const { state, startState } = transaction;
    if (!transaction.docChanged) {
      this.view.update([transaction]);
      if (state.selection.main.empty && transaction.isUserEvent("select")) {
        later(() => page.pointed(state.doc.lineAt(state.selection.main.head).number, true));
      }
      return;
    }
    const text = state.doc.toString();
    const isUndo = transaction.isUserEvent("undo") || transaction.isUserEvent("redo");
    const [isWhole, isPaste] = [replacesAll(transaction), transaction.isUserEvent("input.paste")];
    const mayReplace = !isUndo && (isWhole || isPaste);
    const successor = mayReplace ? page.successor(startState.doc.toString(), text, isWhole, isPaste) : 0;
    if (successor) {
      this.show(successor, text);
      this.view.dispatch({ selection: state.selection.main });
      later(() => page.replaced(successor, text));
    } else {
      this.view.update([transaction]);
      later(() => page.edited(document, text, isUndo));
    }
  }

  override show(document: number, text: string): void {
    const wraps = wrapping.get(this.view.state) ?? [];
    super.show(document, text);
    this.view.dispatch({ effects: wrapping.reconfigure(wraps) });
  }

  wrap(on: boolean): void {
    this.view.dispatch({ effects: wrapping.reconfigure(on ? EditorView.lineWrapping : []) });
  }

  light(lit: number, touched: Uint32Array): void {
    const mark = (line: number, name: string) => Decoration.line({ class: name }).range(this.line(line).from);
    const marks = Array.from(touched, (line) => mark(line, "touched")).concat(lit > 0 ? [mark(lit, "lit")] : []);
    this.view.dispatch({ effects: setLights.of(Decoration.set(marks, true)) });
  }

  hasFocus(): boolean {
    return this.view.hasFocus;
  }

  /** Scrolls a line into view, or with `toTop`, to the top. On a phone, the page itself stays put. */
  reveal(line: number, toTop: boolean, passes = 3): void {
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(this.line(line).from),
      write: ({ top, bottom }, { scrollDOM }) => {
        if (toTop || top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
          scrollDOM.scrollTo(0, toTop ? top : top - scrollDOM.clientHeight / 4);
          // The heights of wrapped lines are guesses until they have been in view.
          if (passes > 1) requestAnimationFrame(() => this.reveal(line, toTop, passes - 1));
        }
      },
    });
  }
}
