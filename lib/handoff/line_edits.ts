/** Changes to a text by line number, from 0. */
export class LineEdits {
  #removed = new Set<number>();
  #inserted = new Map<number, string[]>();

  remove(start: number, end: number): void {
    for (let at = start; at < end; at++) this.#removed.add(at);
  }

  replace(at: number, line: string): void {
    this.remove(at, at + 1);
    this.insert(at + 1, [line]);
  }

  isRemoved(at: number): boolean {
    return this.#removed.has(at);
  }

  /** Puts lines before line `at`, and after any that were put there already. */
  insert(at: number, lines: string[]): void {
    this.#inserted.set(at, (this.#inserted.get(at) ?? []).concat(lines));
  }

  /** Every other line keeps its bytes. New ones end as the text's first line does. */
  apply(text: string): string {
    const bom = text.startsWith("\ufeff") ? "\ufeff" : "";
    const ending = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    const lines = text.slice(bom.length).match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
    const result: string[] = [];
    for (let at = 0; at <= lines.length; at++) {
      for (const line of this.#inserted.get(at) ?? []) {
        if (result.length && !/[\r\n]/.test(result.at(-1)!.slice(-1))) {
          result.push(result.pop() + ending);
        }
        result.push(line + ending);
      }
      if (at < lines.length && !this.#removed.has(at)) result.push(lines[at]!);
    }
    return bom + result.join("");
  }
}
