// The bundle of the hooks that run on every turn. Nothing slow to load may be imported from here.

export { run as checkpoint } from "./checkpoint.ts";
export { run as prompt } from "./prompt.ts";
