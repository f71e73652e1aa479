import { loadBundle } from "../platform/bundles.ts";

/** Loads the dictionary, the table's compiler and training. A usual prompt needs none of them. */
export function loadOnDemand(): Promise<typeof import("./on_demand.js")> {
  return loadBundle(import.meta.resolve("./on_demand.js"));
}
