import { assert } from "@std/assert";
import * as fc from "fast-check";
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
  async (frontmatter, body, chars) => {
    const original = frontmatter + body.replaceAll("\r", "");
    const digest = await digestNote(withoutComments(original), original, chars);
    assert(digest.length <= chars, `${digest.length} characters`);
    assert(digest.isWellFormed(), "half a character");
    const lines = original.split("\n");
    for (const [, number, word] of digest.matchAll(/^(\d+): #+ (Fire|Next|long) /gm)) {
      assert(lines[number - 1].includes(word), `no such heading on line ${number}`);
    }
  },
);
