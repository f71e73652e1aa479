// All the ways to shorten a text that need the Markdown parser. `loadShortener` loads them.

export { projectStanding } from "../reports/status.ts";
export { digest } from "../notes/digest.ts";
export { openTodos, sectionOf } from "../notes/todo_list.ts";

export { standingOf } from "../notes/standing.ts";
