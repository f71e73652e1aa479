import { redact } from "../text/redact.ts";
import { BULLET } from "./blocks.ts";
import { type Kind, KINDS, TITLES } from "./headings.ts";
import type { Note } from "./note.ts";
import { parseHandoff } from "./parse_handoff.ts";

export interface Incoming {
  /** All of it as Markdown, to keep if it cannot be saved. */
  text: string;
  /** The same in pieces, so that a code fence in one cannot reach into the next. */
  pieces: string[];
  redacted: boolean;
}

/** A here-document is often indented as a whole. */
function dedent(text: string): string {
  const lines = text.replace(/\r\n?/g, "\n").replaceAll("\0", "").split("\n");
  const indent = lines.reduce(
    (least, line) => line.trim() ? Math.min(least, line.length - line.trimStart().length) : least,
    Infinity,
  );
  return lines.map((line) => line.slice(indent)).join("\n").trimEnd();
}

/** A flag's value is one item, unless it is a list already. */
function asItem(value: string): string {
  const text = dedent(value).trimStart();
  const list = text.split("\n").every((line) => BULLET.test(line) || !/^\S/.test(line));
  return list ? text : `- ${text.replaceAll("\n", "\n  ")}`;
}

/** Gathers the Markdown from stdin and the values of the flags, and redacts them. */
export function gatherIncoming(markdown: string, items: Partial<Record<Kind, string[]>>): Incoming {
  const given = [
    dedent(markdown),
    ...KINDS.flatMap((kind) =>
      (items[kind] ?? []).map((value) => `## ${TITLES[kind]}\n${asItem(value)}`)
    ),
  ].filter(Boolean);
  const pieces = given.map(redact);
  const redacted = pieces.some((piece, at) => piece !== given[at]);
  return { text: pieces.join("\n\n"), pieces, redacted };
}

export function parseIncoming({ pieces }: Incoming, day: string): Note {
  const notes = pieces.map((piece) => parseHandoff(piece, day, true));
  return {
    ...notes[0]!,
    entries: notes.flatMap(({ entries }) => entries),
    closed: notes.flatMap(({ closed }) => closed),
    sections: notes.flatMap(({ sections }) => sections),
  };
}

const VAGUE =
  /\b(?:(?:as|like|what|that) (?:we |you |i )?(?:just )?(?:discussed|agreed|talked about|mentioned)|we (?:discussed|talked about)|per our (?:discussion|conversation|chat)|(?:see|mentioned|discussed) (?:above|earlier)|same as before|(?:that|the other) thing|where we left off)\b/gi;

/** The phrases in it that point back into a conversation which the reader has not seen. */
export function vaguePhrases({ text }: Incoming): string[] {
  return [...new Set(text.match(VAGUE)?.map((phrase) => phrase.toLowerCase()))];
}
