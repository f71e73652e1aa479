// The entry of routing's on-demand bundle: all that needs the dictionary or takes time.
export { learnFromTurn } from "./learning/after_turn.ts";
export { observeChoice } from "./learning/observe.ts";
export { rebuildTable } from "./learning/renew.ts";
export { mayBeTypo } from "./table/word_rarity.ts";
