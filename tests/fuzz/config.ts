import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { removeMember, setAt } from "../../lib/config/edit_json.ts";
import { readJsonc } from "../../lib/config/parse_jsonc.ts";
import { readConfigText } from "../../lib/config/read_config.ts";

const key = fc.constantFrom("mappings", "id", "keywords", "context", "ignore", "a b", '"', "$&");
const value = fc.anything({
  key,
  values: [fc.constantFrom("a", "// x", "/* x", "],", "\\", "東京\n", "", 1.5, true, null)],
  maxDepth: 3,
  maxKeys: 3,
});
const GAPS = ["", "", " ", "\n", "\n  ", "\r\n\t", " /* c */ ", " // c\n  ", "/* c\n, */"];
const isParent = (value) => typeof value === "object" && value !== null;

/** The value as JSON, with any of the gaps between its tokens, and some trailing commas. */
function write(value, gap) {
  if (!isParent(value)) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const members = Object.entries(value).map(([key, each]) =>
    gap() + (isList ? "" : `${JSON.stringify(key)}${gap()}:${gap()}`) + write(each, gap) + gap()
  );
  const inside = members.join(",") + (members.length && gap() === " " ? "," : "") + gap();
  return isList ? `[${inside}]` : `{${inside}}`;
}

/** Every list and object in a value, with the path that leads to it. */
function parents(value, at = []) {
  if (!isParent(value)) return [];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return [{ parent: value, at, keys: entries.map(([key]) => key) }]
    .concat(entries.flatMap(([key, each]) => parents(each, [...at, key])));
}

const comments = (text) => text.match(/\/[*/] c/g)?.length ?? 0;
const edit = fc.record({ removes: fc.boolean(), where: fc.nat(), which: fc.nat(3), key, value });

/** An edit of the text does what the same edit of its value does, and adding drops no comment. */
export const property = fc.property(
  fc.dictionary(key, value, { maxKeys: 3 }),
  fc.array(fc.constantFrom(...GAPS), { minLength: 1, maxLength: 23, size: "max" }),
  fc.constantFrom("", "\ufeff", "// c\n"),
  fc.array(edit, { minLength: 1, maxLength: 4 }),
  (start, gaps, lead, edits) => {
    let written = 0;
    const model = structuredClone(start);
    let text = lead + write(model, () => gaps[written++ % gaps.length]);
    for (const { removes, where, which, key, value } of edits) {
      const [before, all] = [text, parents(model)];
      const { parent, at, keys } = all[where % all.length];
      const isList = Array.isArray(parent);
      const isNew = which >= keys.length;
      const member = isNew ? (isList ? parent.length : key) : keys[which];
      const adds = !(member in parent);
      if (removes) {
        text = removeMember(text, [...at, member]);
        if (isList) parent.splice(member, 1);
        else delete parent[member];
      } else {
        text = setAt(text, [...at, isList && isNew ? -1 : member], value);
        parent[member] = structuredClone(value);
      }
      assertEquals(readJsonc(text), { value: model }, `${before}\nbecame\n${text}`);
      if (adds) assertEquals(comments(text), comments(before));
    }
    readConfigText(text, "ctxhook.jsonc");
    readConfigText(text.slice(0, edits[0].where % text.length), "ctxhook.jsonc");
  },
);
