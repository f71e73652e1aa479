// All the ways to shorten a text that need the Markdown parser. `loadShortener` loads them.

export { summarise } from "../notes/digest.ts";
export { openTodos, sectionOf } from "./brief/todo_lists.ts";
export { digestNote } from "./project/note_digest.ts";
