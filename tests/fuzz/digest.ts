import { assert } from "@std/assert";
import * as fc from "fast-check";
import { digest } from "../../lib/notes/digest.ts";
import { withoutComments } from "../../lib/notes/literals.ts";
import { soup } from "./soup.ts";

const PIECES = [
  ...["\n", "\n", "\n\n", "\n# ", "\n## ", "\n#### ", "\n## Status\n", "\n## Next steps\n"],
  ...["\n- ", "\n- [ ] ", "\n  - [ ] ", "\n- [x] ", "\n> ", "\n> - [ ] ", "\n```\n", "\n---\n"],
  ...["\n| a | b |\n|---|---|\n", "\nStatus: ", "\n**Next:** ", "⏫", "[[a]]", "%%", "<!--", "-->"],
  ...["Fire the kiln before the glaze dries. ", "会議の準備", "😀".repeat(40), "long ".repeat(90)],
];

/** A digest fits its budget, cuts no character in half, and numbers its headings as the file does. */
export const property = fc.property(
  fc.constantFrom("", "---\nstatus: active\nnext: Call Bo\n---\n", "---\nby: @ana\n---\n"),
  soup(PIECES, 80),
  fc.nat(3000),
  (frontmatter, body, chars) => {
    const original = frontmatter + body.replaceAll("\r", "");
    const lines = original.split("\n");
    const numbers = Map.groupBy(lines.keys(), (at) => lines[at]);
    const lineOf = (line) => numbers.get(line)?.length ? numbers.get(line).shift() + 1 : undefined;
    const short = digest(withoutComments(original), chars, lineOf);
    assert(short.length <= chars, `${short.length} characters`);
    assert(short.isWellFormed(), "half a character");
    for (const [, number, word] of short.matchAll(/^(\d+): #+ (Fire|Next|long) /gm)) {
      assert(lines[number - 1].includes(word), `no such heading on line ${number}`);
    }
  },
);
