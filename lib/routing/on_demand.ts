// The entry of routing's on-demand bundle: all that needs the dictionary or takes time.
export { compileTable } from "./table/compile.ts";
