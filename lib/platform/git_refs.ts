export { readPosition } from "./git_folder.ts";
