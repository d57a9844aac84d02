// Highlighting for LLVM IR and for rules. The colours are the page's own, by class name.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const TYPE = /^(i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|label|metadata|x|vscale)$/;
const CONSTANT = /^(true|false|null|undef|poison|zeroinitializer|splat)$/;

/** The first word of a line, or the first after `=`, is its operation. */
interface Line {
  wantsOperation: boolean;
}

function irToken(stream: StringStream, state: Line): string | null {
  if (stream.sol()) state.wantsOperation = true;
  if (stream.eatSpace()) return null;
  if (stream.match(/^;.*/)) return "comment";
  if (stream.match(/^[%@]("[^"]*"|[-\w$.]+)/)) return "variableName";
  if (stream.match(/^[!#][-\w.]*/) || stream.match(/^c?"[^"]*"/)) return "meta";
  if (stream.sol() && stream.match(/^[-\w$.]+:/)) return "variableName";
  if (stream.match(/^<\d+ x [\w ]+>/)) return "typeName";
  if (stream.match(/^-?\d[\w.]*([+-]\d+)?/)) return "number";
  if (!stream.match(/^[a-zA-Z_][\w.]*/)) {
    stream.next();
    return null;
  }
  const word = stream.current();
  if (TYPE.test(word)) return "typeName";
  if (CONSTANT.test(word)) return "number";
  const isOperation = state.wantsOperation;
  state.wantsOperation = word === "tail";
  return isOperation ? "keyword" : null;
}

/** A rule is IR, with header lines, named constants, calls and an arrow. */
function ruleToken(stream: StringStream, state: Line): string | null {
  if (stream.sol() && stream.match(/^(Name|Phase|Target|Title|Why):/)) return "keyword";
  if (/^(Name|Phase|Target|Title|Why):[^;]*$/.test(stream.string.slice(0, stream.pos + 1))) {
    stream.match(/^[^;]*/);
    return null;
  }
  if (stream.match(/^(Pre:|=>|if\b)/)) {
    state.wantsOperation = stream.current() === "=>";
    return "keyword";
  }
  if (stream.match(/^C\w*/)) return "number";
  if (stream.match(/^[a-z]\w*(?=\()/)) return "keyword";
  if (stream.match(/^[us](?=[<>/%])|^!/)) return null;
  return irToken(stream, state);
}

const define = (token: typeof irToken) =>
  StreamLanguage.define({
    startState: () => ({ wantsOperation: true }),
    token,
    languageData: { commentTokens: { line: ";" } },
  });

const classes = HighlightStyle.define([
  { tag: [tags.comment, tags.meta], class: "comment" },
  { tag: tags.variableName, class: "variable" },
  { tag: tags.number, class: "number" },
  { tag: tags.typeName, class: "type-name" },
  { tag: tags.keyword, class: "operation" },
]);

export const language = [define(irToken), syntaxHighlighting(classes)];
export const ruleLanguage = [define(ruleToken), syntaxHighlighting(classes)];
