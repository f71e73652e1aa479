import type { Json } from "../text/json.ts";
import { type ConfigFields, type Field, MAPPING_FIELDS, SETTING_FIELDS } from "./fields.ts";

function objectSchema(fields: ConfigFields): Json {
  const properties = Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, fieldSchema(field)]),
  );
  return {
    type: "object",
    properties,
    patternProperties: { "^[$_]": {} },
    additionalProperties: false,
  };
}

function fieldSchema(field: Field): Json {
  const description = field.about;
  if (field.type === "object") return { description, ...objectSchema(field.fields) };
  const common = { description, default: field.default };
  if (field.type === "boolean") return { ...common, type: "boolean" };
  if (field.type === "number") {
    return { ...common, type: "number", minimum: field.min, maximum: field.max };
  }
  const text = {
    type: field.default === null ? ["string", "null"] : "string",
    enum: field.choices,
  };
  return field.type.endsWith("s")
    ? { ...common, type: "array", items: text }
    : { ...common, ...text };
}

/** The config's JSON Schema, for completion in editors. */
export function configSchema(): Json {
  const mappings = { $ref: "#/definitions/mappings" };
  const settings = objectSchema(SETTING_FIELDS);
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "ctxhook config",
    allowTrailingCommas: true,
    oneOf: [{ ...settings, properties: { mappings, ...settings.properties as Json } }, mappings],
    definitions: {
      mappings: {
        description: "The projects.",
        type: "array",
        items: { ...objectSchema(MAPPING_FIELDS), required: ["id"] },
      },
    },
  };
}
