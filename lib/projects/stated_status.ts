import { words } from "../text/words.ts";
import type { SplitNote } from "../vault/frontmatter.ts";
import { allBlocks, type Block } from "../vault/markdown.ts";

/** Where a note says that its project stands. Each is "" if the note does not say. */
export interface StatedStatus {
  status: string;
  next: string;
}

// These test a property's name, a label or a heading, as folded words.
const STATUS =
  /^(?:(?:current|project|overall|latest|aktueller?) )*(?:status|state|phase|stage|progress|focus|stand|estado|situacion|statut|etat|stato|статус|состояние|where (?:we are|things stand))(?: (?:actual|atual|actuel|update|as of .*))?$|^.{0,4}(?:状态|狀態|状況|現状|现状|ステータス|상태|현황)$/;
const NEXT =
  /^(?:immediate )?(?:next(?: up| session| sprint| iteration)?$|(?:up|what) next$|next (?:step|action)|nachste[rn]? schritt|proxim[oa]s? (?:pas|ac)|siguientes? paso|prochaines? etape|prossim[oi] pass|следующи[ие] шаг|下一步|次の|다음 (?:단계|할 일))/;

/** `Status: on track`, also in bold, in a list or quote, or as a Dataview field. */
const LABELLED = /^[\s>*_+-]*([^:：\n]{1,40}?)[*_\s]*[:：]{1,2}[*_\s]*(.*)$/;

function isNamed(kind: RegExp, name: string): boolean {
  const bare = words(name.slice(0, 100).replace(/[(（].*| [—–-] .*/, ""));
  // A heading may be numbered or dated, but "Phase 2" is no status.
  return kind.test(bare.join(" ").replace(/^(?:\d+ )+| \d{4}(?: \d+)*$/g, ""));
}

function fromProperties({ fields }: SplitNote, kind: RegExp): string {
  return [...fields].filter(([key]) => isNamed(kind, key)).flatMap(([, values]) => values)
    .join(", ");
}

function fromLabel(blocks: Block[], lines: string[], kind: RegExp): string {
  const all = allBlocks(blocks);
  for (const [at, { type, text }] of all.entries()) {
    if (type !== "paragraph" && type !== "row") continue;
    for (const line of (type === "row" ? text.replace(" | ", ": ") : text).split("\n")) {
      const [, label = "", value] = LABELLED.exec(line.slice(0, 1000)) ?? [];
      if (!isNamed(kind, label) || type === "row" && all[at - 1]?.type === "table") continue;
      const list = all[at + 1];
      if (value) return value;
      if (list?.type === "list") return lines.slice(list.start, list.end).join("\n");
    }
  }
  return "";
}

function fromHeading(blocks: Block[], lines: string[], kind: RegExp): string {
  for (const [at, { type, text, level, end }] of blocks.entries()) {
    const [title = "", ...rest] = text.split(/[:：]/);
    if (type !== "heading" || !isNamed(kind, title)) continue;
    const after = blocks.slice(at + 1).find((block) => block.level && block.level <= level);
    const section = [rest.join(":"), ...lines.slice(end, after?.start)]
      .filter((line) => /[^\s*_-]/.test(line));
    if (section.length) return section.join("\n").trim();
  }
  return "";
}

/** Reads a note's properties, labelled lines and headings. `blocks` are those of its body. */
export function statedStatus(note: SplitNote, blocks: Block[]): StatedStatus {
  const lines = note.body.split("\n");
  const read = (kind: RegExp): string => {
    const section = fromHeading(blocks, lines, kind);
    const property = fromProperties(note, kind);
    // A label far down is often about one task or meeting, so it counts only as a last resort.
    const label = fromLabel(property || section ? blocks.slice(0, 8) : blocks, lines, kind);
    const brief = [...new Set([property, label])].filter((text) => !section.includes(text));
    return [...brief, section].filter(Boolean).join("\n");
  };
  return { status: read(STATUS), next: read(NEXT) };
}
