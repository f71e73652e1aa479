import { COMMON_FLAGS, describeFlag, type FlagTable, USAGE } from "../lib/call/usage.ts";
import { type ConfigFields, MAPPING_FIELDS, SETTING_FIELDS } from "../lib/config/fields.ts";

function fieldRows(fields: ConfigFields, prefix = ""): string[][] {
  return Object.entries(fields).flatMap(([key, field]) => {
    if (field.type === "object") return fieldRows(field.fields, `${key}.`);
    const unset = field.default === null || String(field.default) === "";
    const range = field.type === "number" && field.min >= 0
      ? ` From ${field.min} to ${field.max}.`
      : "";
    const choices = field.type === "string" && field.choices
      ? ` One of ${field.choices.map((choice) => `\`${choice}\``).join(", ")}.`
      : "";
    return [[
      `\`${prefix}${key}\``,
      unset ? "" : `\`${JSON.stringify(field.default).replaceAll(",", ", ")}\``,
      field.about + choices + range,
    ]];
  });
}

function flagRows(flags: FlagTable, command?: string): string[][] {
  return Object.entries(flags).map(([name, description]) => {
    const { value, about } = describeFlag(description);
    return [
      ...command ? [`\`${command}\``] : [],
      `\`--${name}${value ? ` ${value}` : ""}\``,
      about,
    ];
  });
}

/** The rows that the docs' reference tables must have, by page and heading. */
export const REFERENCE = {
  "config.md": { "Mapping keys": fieldRows(MAPPING_FIELDS), "Settings": fieldRows(SETTING_FIELDS) },
  "commands.md": {
    "Overview": Object.entries(USAGE).map((
      [name, { operands, about }],
    ) => [`\`${`${name} ${operands}`.trim()}\``, about]),
    "Flags of every command": flagRows(COMMON_FLAGS),
    "Flags of one command": Object.entries(USAGE).flatMap(([name, { flags }]) =>
      flagRows(flags, name)
    ).filter(([, flag]) => flag !== "`--json`"),
  },
};
