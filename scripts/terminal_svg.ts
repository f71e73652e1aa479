const [CELL, LINE, MARGIN] = [8.4, 19, 18];
const [INK, PAPER] = ["#e4e4e4", "#1b1d23"];
const BASIC = ["#1b1d23", "#f07178", "#a6d189", "#e5c07b", "#82aaff", "#c792ea", "#7fdbca", INK];

interface Style {
  ink?: string;
  paper?: string;
  bold?: boolean;
  dim?: boolean;
}

/** One of the 256 numbered terminal colours. */
function numbered(n: number): string {
  if (n < 16) return BASIC[n % 8]!;
  const level = (step: number): number => step % 6 && 55 + 40 * (step % 6);
  const rgb = n >= 232
    ? [0, 0, 0].map(() => 8 + 10 * (n - 232))
    : [36, 6, 1].map((unit) => level(Math.floor((n - 16) / unit)));
  return `rgb(${rgb.join()})`;
}

function restyle(style: Style, codes: number[]): Style {
  const [code, ...rest] = codes;
  if (code === undefined) return style;
  if (code === 38 || code === 48) {
    const [mode, ...values] = rest;
    const colour = mode === 2 ? `rgb(${values.slice(0, 3).join()})` : numbered(values[0]!);
    const key = code === 38 ? "ink" : "paper";
    return restyle({ ...style, [key]: colour }, values.slice(mode === 2 ? 3 : 1));
  }
  const changes: Record<number, Style> = {
    1: { bold: true },
    2: { dim: true },
    22: { bold: false, dim: false },
    39: { ink: undefined },
    49: { paper: undefined },
  };
  const basic = code >= 30 && code < 38 || code >= 90 && code < 98;
  const change = basic ? { ink: BASIC[code % 10] } : changes[code];
  return restyle(code ? { ...style, ...change } : {}, rest);
}

function draw(text: string, column: number, row: number, style: Style): string {
  const x = (at: number): string => (MARGIN + at * CELL).toFixed(1);
  const y = MARGIN + row * LINE;
  const width = ([...text].length * CELL).toFixed(1);
  const paper = style.paper
    ? `<rect x="${x(column)}" y="${y}" width="${width}" height="${LINE}" fill="${style.paper}"/>`
    : "";
  const look = (style.ink ? ` fill="${style.ink}"` : "") +
    (style.bold ? ' font-weight="bold"' : "") + (style.dim ? ' opacity=".6"' : "");
  // Each word is placed by itself, so the columns hold in whatever font the reader has.
  const words = [...text.matchAll(/─+|[!-~]+|\S/gu)].map(({ 0: word, index }) => {
    const left = column + [...text.slice(0, index)].length;
    if (word[0] === "─") {
      const stroke = style.ink ?? INK;
      return `<path d="M${x(left)} ${y + LINE / 2}H${x(left + word.length)}" stroke="${stroke}"/>`;
    }
    // Few fonts have Claude Code's corner sign.
    const safe = word.replace("⎿", "└").replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    return `<text x="${x(left)}" y="${y + 14}"${look}>${safe}</text>`;
  });
  return paper + words.join("");
}

/** A picture of a screen's lines, with the colour codes that `tmux capture-pane -e` gives. */
export function terminalSvg(lines: string[], columns: number, title: string): string {
  let style: Style = {};
  const rows = lines.map((line, row) => {
    let column = 0;
    // Links are dropped; what is left alternates between text and codes.
    return line.replace(/\x1b\][^\x1b]*\x1b\\/g, "").split(/\x1b\[([\d;]*)m/).map((part, index) => {
      if (index % 2) style = restyle(style, part.split(";").map(Number));
      const drawn = index % 2 ? "" : draw(part, column, row, style);
      column += index % 2 ? 0 : [...part].length;
      return drawn;
    }).join("");
  });
  const [width, height] = [Math.ceil(columns * CELL + 2 * MARGIN), rows.length * LINE + 2 * MARGIN];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Menlo, 'DejaVu Sans Mono', 'Liberation Mono', monospace" font-size="14" fill="${INK}">
<title>${title}</title>
<rect width="${width}" height="${height}" rx="8" fill="${PAPER}"/>
${rows.filter(Boolean).join("\n")}
</svg>
`;
}
