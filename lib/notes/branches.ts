// A handoff holds the default branch's state, and below it a part for each other branch that has
// saved. Each part is a handoff of its own, so no heading or item has to be reworded to label it.

/** What the two lines above a branch's part say. */
export interface BranchLabel {
  name: string;
  at: number;
  commit?: string;
  /** It had commits that the default branch lacked. */
  unmerged: boolean;
  /** The clone in which it was saved. Others may never have had the branch. */
  clone: string;
}

export interface BranchPart extends BranchLabel {
  text: string;
}

const LABEL =
  /(?:^\r?\n)?^# Branch `(\S+)`(?:\r?\n)+Saved (\d{4}-[\dT:Z+-]+)(?: at ([\da-f]{7,64}))?( \(unmerged\))? in clone (\w+)\.(?:\r?\n|$)/gm;

export function labelLines({ name, at, commit, unmerged, clone }: BranchLabel): string[] {
  const where = `${commit ? ` at ${commit}` : ""}${unmerged ? " (unmerged)" : ""}`;
  const time = `${new Date(at).toISOString().slice(0, 19)}Z`;
  return [`# Branch \`${name}\``, `Saved ${time}${where} in clone ${clone}.`];
}

/** `main` has the properties, and is the whole text where no other branch has saved. */
export function splitBranches(text: string): { main: string; parts: BranchPart[] } {
  const labels = text.includes("# Branch `")
    ? [...text.matchAll(LABEL)].filter((label) => Date.parse(label[2]!))
    : [];
  // In a text with CRLF line ends, `^` also matches between the two.
  const starts = labels.map(({ index }) => index + +(text[index - 1] === "\r"));
  const parts = labels.map((
    { 0: whole, 1: name, 2: time, 3: commit, 4: ahead, 5: clone, index },
    at,
  ) => ({
    name: name!,
    at: Date.parse(time!),
    commit,
    unmerged: !!ahead,
    clone: clone!,
    text: text.slice(index + whole.length, starts[at + 1]),
  }));
  return { main: text.slice(0, starts[0]), parts };
}

export function joinBranches(main: string, parts: BranchPart[]): string {
  const ending = main.includes("\r\n") ? "\r\n" : "\n";
  return parts.filter(({ text }) => text.trim()).reduce((above, part) => {
    const gap = /^\r?\n/.test(part.text) ? "" : "\n";
    const text = `\n${labelLines(part).join("\n\n")}\n${gap}${part.text}`;
    return above + (above.endsWith("\n") ? "" : ending) + text.replace(/(?<!\r)\n/g, ending);
  }, main);
}

/** New text, in which a label that is quoted begins no part. */
export function escapeLabels(text: string): string {
  return text.replace(LABEL, (label) => label.replace("#", "\\#"));
}
