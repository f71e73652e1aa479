import { COMMON_FLAGS, describeFlag, USAGE } from "../../lib/commands/usage.ts";
import { MAPPING_FIELDS, SETTING_FIELDS } from "../../lib/config/fields.ts";

function fieldRows(fields, prefix = "") {
  return Object.entries(fields).flatMap(([key, field]) => {
    if (field.type === "object") return fieldRows(field.fields, `${key}.`);
    const unset = field.default === null || field.default.length === 0;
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

function flagRows(flags, command) {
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
