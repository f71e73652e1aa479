import { readConfigText } from "./read_config.ts";

export function parseConfig(text: string, file: string): { projects: unknown[] } {
  return { projects: readConfigText(text, file).mappings };
}
