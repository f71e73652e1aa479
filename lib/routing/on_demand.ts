// The entry of routing's on-demand bundle: all that needs the dictionary or takes time.
export { learnFromTurn } from "./learning/observe.ts";
export { observeChoice } from "./learning/observe.ts";
export { compileTable } from "./table/compile.ts";
export { mayBeTypo } from "./table/word_rarity.ts";
export { everydayWarning } from "./table/forms.ts";
