export { HOSTS } from "./list.ts";
