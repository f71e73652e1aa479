import { compileTable, type TableContext } from "../table/compile.ts";
import { hasChanged, openTable, SOURCES, type Table } from "../table/table.ts";
import { renewCorrections } from "./examples.ts";

/** A hook checks no more notes than this: with more, rebuilding the table takes too long. */
const MAX_NOTES_IN_HOOK = 1200;

/** Builds the table again, and brings the stored corrections into line with this release. */
export function rebuildTable(ctx: TableContext): Table {
  renewCorrections(ctx.places.state);
  return compileTable(ctx);
}

/** The table with all its notes checked, for a caller that no prompt waits for. */
export function currentTable(ctx: TableContext): Table {
  const { places, catalog, deadline } = ctx;
  const table = openTable(places.state, catalog.stamp);
  const keys = [SOURCES, ...catalog.projects().map(({ id }) => SOURCES + id)];
  const most = deadline() < Infinity ? MAX_NOTES_IN_HOOK : Infinity;
  return table && !hasChanged(table, places.vault!, keys, most) ? table : rebuildTable(ctx);
}
