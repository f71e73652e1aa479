import type { Invocation } from "../call/invocation.ts";
import { openShell } from "../call/open.ts";
import { COMMON_FLAGS, describeFlag, USAGE } from "../call/usage.ts";
import { PROFILES } from "../config/fields.ts";
import { HOST_NAMES } from "../hosts/list.ts";
import { quote } from "../hosts/shell_line.ts";
import { Failure } from "../platform/failure.ts";

export async function run(call: Invocation): Promise<void> {
  const { io, operands, flags } = call;
  if (flags.projects) {
    const { catalog, reader } = await openShell(call, { suffices: () => true });
    const projects = catalog.projects().filter((project) => reader.mayLoad(project, "chosen"));
    return io.out(projects.map(({ id }) => `${id}\n`).join(""));
  }
  const shell = SHELLS.find((name) => name === operands.join(" ").toLowerCase());
  if (!shell) {
    throw new Failure({
      code: "usage",
      message: "Cannot print completions.",
      fix: `Name one shell of ${SHELLS.join(", ")}.`,
    });
  }
  io.out(completionScript(shell));
}

export const SHELLS = ["bash", "zsh", "fish"] as const;

export type Shell = typeof SHELLS[number];

/** The words that a flag's value or an operand can be, by its name in the usage table. */
const CHOICES: Record<string, string | undefined> = {
  HOST: HOST_NAMES.join(" "),
  PROFILE: ["auto", ...PROFILES].join(" "),
  SHELL: SHELLS.join(" "),
};

const PROJECTS = "ctxhook completions --projects 2>/dev/null";

const COMMANDS = Object.entries(USAGE).map(([name, { about, operands, flags }]) => ({
  name,
  about,
  operand: operands.match(/[A-Z]+/)?.[0] ?? "",
  flags: Object.entries({ ...flags, ...COMMON_FLAGS })
    .map(([flag, description]) => ({ flag, ...describeFlag(description) })),
}));

function bash(): string {
  const valued = new Map(
    COMMANDS.flatMap(({ flags }) => flags).map(({ flag, value }) => [flag, value]),
  );
  const values = [...valued].filter(([, value]) => value).map(([flag, value]) =>
    CHOICES[value!] ? `    --${flag}) words=(${CHOICES[value!]}) ;;` : `    --${flag}) return ;;`
  );
  const commands = COMMANDS.map(({ name, operand, flags }) => {
    const operands = operand === "PROJECT"
      ? `while IFS= read -r word; do words+=("$word"); done < <(${PROJECTS})`
      : `words=(${CHOICES[operand] ?? ""})`;
    const names = flags.map(({ flag }) => `--${flag}`).join(" ");
    return `      ${name}) if [[ $typed == -* ]]; then words=(${names}); else ${operands}; fi ;;`;
  });
  // Project ids are users' text, so they never pass through compgen, which would expand them.
  return `_ctxhook() {
  local typed=\${COMP_WORDS[COMP_CWORD]} words=() word
  COMPREPLY=()
  case \${COMP_WORDS[COMP_CWORD - 1]} in
${values.join("\n")}
    *) if ((COMP_CWORD == 1)); then words=(${Object.keys(USAGE).join(" ")}); else
      case \${COMP_WORDS[1]} in
${commands.join("\n")}
      esac
    fi ;;
  esac
  for word in "\${words[@]}"; do
    if [[ $word == "$typed"* ]]; then COMPREPLY+=("$(printf %q "$word")"); fi
  done
}
complete -o default -F _ctxhook ctxhook
`;
}

function zsh(): string {
  const action = (value: string): string =>
    ({ PROJECT: "_ctxhook_projects", DIR: "_files -/", FILE: "_files" })[value] ??
      (CHOICES[value] ? `(${CHOICES[value]})` : " ");
  const commands = COMMANDS.map(({ name, operand, flags }) => {
    const specs = flags.map(({ flag, value, about }) =>
      `*--${flag}[${about}]${value ? `:${value}:${action(value)}` : ""}`
    );
    if (operand) specs.push(`*:${operand}:${action(operand)}`);
    return `    ${name}) _arguments ${specs.map((spec) => quote(spec)).join(" ")} ;;`;
  });
  return `#compdef ctxhook
_ctxhook_projects() {
  local -a ids=(\${(f)"$(${PROJECTS})"})
  compadd -a ids
}
_ctxhook() {
  local -a names=(${COMMANDS.map(({ name, about }) => quote(`${name}:${about}`)).join(" ")})
  if ((CURRENT == 2)); then _describe command names; return; fi
  shift words
  ((CURRENT--))
  case $words[1] in
${commands.join("\n")}
  esac
}
if [[ $funcstack[1] == _ctxhook ]]; then _ctxhook "$@"; else compdef _ctxhook ctxhook; fi
`;
}

function fish(): string {
  const lines = COMMANDS.flatMap(({ name, about, operand, flags }) => {
    const within = `-n '__fish_seen_subcommand_from ${name}'`;
    const operands = operand === "PROJECT" ? `(${PROJECTS})` : CHOICES[operand];
    return [
      `-n __fish_use_subcommand -a ${name} -d ${quote(about)}`,
      ...operands ? [`${within} -a ${quote(operands)}`] : [],
      ...flags.map(({ flag, value, about }) => {
        const takes = value === "DIR" || value === "FILE"
          ? " -rF"
          : value && ` -x${CHOICES[value] ? ` -a ${quote(CHOICES[value])}` : ""}`;
        return `${within} -l ${flag}${takes ?? ""} -d ${quote(about)}`;
      }),
    ];
  });
  return ["-f", ...lines].map((line) => `complete -c ctxhook ${line}\n`).join("");
}

export function completionScript(shell: Shell): string {
  return { bash, zsh, fish }[shell]();
}
