// Writes the parts of the manual that come from the code: the reference tables and the schema.
import { join } from "@std/path";
import { configSchema } from "../lib/config/schema.ts";
import { REFERENCE } from "./reference_tables.ts";
import { ROOT, run } from "./run.ts";

for (const [page, tables] of Object.entries(REFERENCE)) {
  const file = join(ROOT, "docs", page);
  let text = Deno.readTextFileSync(file);
  for (const [heading, rows] of Object.entries(tables)) {
    const at = text.indexOf(`\n## ${heading}\n`);
    const body = rows.map((cells) => `| ${cells.join(" | ")} |\n`).join("");
    text = text.slice(0, at) +
      text.slice(at).replace(/^(\|.*\n\|.*\n)(?:\|.*\n)*/m, (_, header) => header + body);
  }
  Deno.writeTextFileSync(file, text);
}
const schema = JSON.stringify(configSchema(), null, 2);
Deno.writeTextFileSync(join(ROOT, "docs", "ctxhook.schema.json"), schema);
await run(Deno.execPath(), ["fmt", "--quiet", "docs"]);
