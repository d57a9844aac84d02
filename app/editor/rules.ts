// The editor of the user's rules.

import type { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { ruleLanguage } from "./language";
import { basics, later, TextEditor } from "./text";

const INVITATION = "Write a rule, or paste an @src and a @tgt.";

export class RuleEditor extends TextEditor {
  constructor(
    parent: Element,
    private readonly edited: (document: number, text: string) => void,
  ) {
    super(parent, [basics("Rules", INVITATION), EditorView.lineWrapping, ruleLanguage]);
  }

  protected apply(transaction: Transaction): void {
    const { document } = this;
    this.view.update([transaction]);
    if (transaction.docChanged && !transaction.isUserEvent("page")) {
      later(() => this.edited(document, transaction.state.doc.toString()));
    }
  }

  /** Takes a text that the page may have added to, as one edit that can be undone, and goes to what is new. */
  extend(text: string): void {
    const old = this.view.state.doc.toString();
    const whole = this.view.state.toText(text).toString();
    const from = whole.startsWith(old) ? old.length : 0;
    const insert = whole.slice(from);
    const anchor = whole.length - insert.trimStart().length;
    const effects = EditorView.scrollIntoView(anchor, { y: insert ? "start" : "nearest" });
    this.view.dispatch({
      changes: { from, to: old.length, insert },
      selection: { anchor },
      effects,
      userEvent: "page",
    });
    // A dialog that is closing still has the focus.
    later(() => this.view.focus());
  }
}
