export const VERSION = "0.2.0";

/** Keys the caches, whose contents depend on the code. Bundling replaces it with a source hash. */
export const BUILD: string = "source";
