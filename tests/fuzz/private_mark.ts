import { assert } from "@std/assert";
import * as fc from "fast-check";
import { splitFrontmatter } from "../../lib/notes/frontmatter.ts";
import { isPrivate } from "../../lib/notes/private_mark.ts";
import { soup } from "./soup.ts";

const KEYS = ["private", "private", "Private ", '"private"', "tags", "a", "b", "c d", "é", "1"];
const PIECES = [
  ...["private", "true", "false", "No", "0", "null", "a", "é", " ", "\t", "\xa0", "\u2028"],
  ...["\n", "\n  ", "\n- ", "\n  - ", ": ", ":", "#", " #", ", ", "[", "]", "{", "}", "'", '"'],
  ...["\\", "@", "&a ", "*a", "!", ">", "|", "? ", "<<", "---", "...", "%", "\ufeff"],
];
const line = fc.tuple(fc.constantFrom(...KEYS), soup(PIECES, 4))
  .map(([key, value]) => `${key}: ${value}`);

/** After a hard space, the library leaves a value's quotes on it. */
const FALSE = /^(["']?)(?:false|no|off|0|null|)\1$/i;

function isMarkedInYaml(text) {
  const { fields, invalid } = splitFrontmatter(text);
  return !invalid && fields.get("private")?.some((value) => !FALSE.test(value));
}

/** No note is passed that the YAML library reads as marked, or that has a plain mark. */
export const property = fc.property(
  fc.array(line, { maxLength: 3 }),
  fc.constantFrom("", "\ufeff", "\n"),
  fc.constantFrom("\n", "\r\n"),
  fc.constantFrom("---", "---", "...", ""),
  (lines, start, eol, closing) => {
    const note = (all) => [`${start}---`, ...all, closing, "Body"].join("\n").replaceAll("\n", eol);
    for (const text of [note(lines), note(["title: private", ...lines])]) {
      assert(isPrivate(text) || !isMarkedInYaml(text), "the two disagree");
    }
    assert(isPrivate(note(["private: true", ...lines])), "a mark was missed");
  },
);
