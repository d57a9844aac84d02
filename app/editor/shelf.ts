// For `app/src/shelf.rs`. A reload may need it before the editor has come.

export { del, get, keys, set } from "idb-keyval";
