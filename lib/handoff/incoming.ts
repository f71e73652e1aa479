import { dirname, join } from "@std/path";
import { escapeUnclosed } from "../notes/literals.ts";
import { TITLES } from "../notes/vocabulary.ts";
import { BULLET } from "../notes/work/blocks.ts";
import { Failure, isFailure, reason } from "../platform/failure.ts";
import { attempt, decodeUtf8, pruneFolder } from "../platform/files.ts";
import { replacePrivate } from "../platform/write.ts";
import { localDay } from "../text/dates.ts";
import { shortHash } from "../text/hash.ts";

/** What a save is given, with LF line ends. */
export interface Incoming {
  /** The text from stdin. */
  markdown: string;
  /** The values of the flags, as Markdown under ctxhook's own headings. */
  flagged: string;
}

export function decodeStdin(bytes: Uint8Array): string {
  const text = decodeUtf8(bytes);
  if (text !== undefined) return text;
  const likely = bytes.includes(0) ? "UTF-16" : "a legacy encoding such as Windows-1252";
  throw new Failure({
    code: "stdin-encoding",
    message: `Cannot save a handoff: stdin is not UTF-8, and looks like ${likely}.`,
    fix: "Send it as UTF-8. In PowerShell, first set $OutputEncoding = [Text.UTF8Encoding]::new().",
  });
}

/** A here-document is often indented as a whole. */
function dedent(text: string): string {
  const lines = text.replace(/^\ufeff+/, "").split(/\r\n?|\n/);
  const indent = lines.reduce(
    (least, line) => line.trim() ? Math.min(least, line.length - line.trimStart().length) : least,
    Infinity,
  );
  return lines.map((line) => line.slice(indent)).join("\n").trimEnd();
}

/** A flag's value is one item, unless it is a list already. */
function asItem(value: string): string {
  const lines = escapeUnclosed(dedent(value).trimStart().split("\n"));
  const isList = BULLET.test(lines[0]!) &&
    lines.every((line) => BULLET.test(line) || !/^\S/.test(line));
  return isList ? lines.join("\n") : `- ${lines.join("\n  ").replace(/\n {2}$/gm, "\n")}`;
}

export function gatherIncoming(
  markdown: string,
  flags: Partial<Record<string, string[]>>,
): Incoming {
  const sections = Object.entries(TITLES).flatMap(([kind, title]) => {
    const values = flags[kind]?.filter((value) => value.trim()) ?? [];
    return values.length ? `## ${title}\n\n${values.map(asItem).join("\n")}` : [];
  });
  return { markdown: dedent(markdown), flagged: sections.join("\n\n") };
}

const VAGUE =
  /\b(?:(?:as|like|what|that) (?:we |you |i )?(?:just )?(?:discussed|agreed|talked about|mentioned)|we (?:discussed|talked about)|per our (?:discussion|conversation|chat)|(?:see|mentioned|discussed) (?:above|earlier)|same as before|(?:that|the other) thing|where we left off)\b/gi;

/** The phrases that point back into a conversation which the reader has not seen. */
export function vaguePhrases(text: string): string[] {
  return [...new Set(text.match(VAGUE)?.map((phrase) => phrase.toLowerCase()))];
}

const MAX_KEPT = 200;

/** Keeps a save's text in a folder of the state, and returns where; undefined if that fails. */
export function keepCopy(folder: string, text: string, now: number): string | undefined {
  const path = join(folder, `${localDay(now)}-${shortHash(text).slice(-6)}.md`);
  return attempt(() => {
    replacePrivate(path, `${text}\n`);
    pruneFolder(dirname(path), MAX_KEPT);
    return path;
  });
}

/**
 * The failure to write `file`, which is not named if it is private. `howToAllow` is the fix where
 * its folder may not be written.
 */
export function cannotSave(error: unknown, file: string | undefined, howToAllow: string): Failure {
  const code = "handoff-unsaved";
  if (!file && !(isFailure(error) && error.code.startsWith("item-"))) {
    return new Failure({
      code,
      message: "Cannot save that private handoff.",
      fix: "The user can try it in a terminal.",
    });
  }
  if (isFailure(error)) return error;
  const isDenied = error instanceof Deno.errors.PermissionDenied ||
    (error as { code?: string }).code === "EROFS";
  const fix = isDenied ? howToAllow : "Free some space if the disk is full, and try again.";
  return new Failure({ code, message: `Cannot save ${file}: ${reason(error)}.`, fix });
}
