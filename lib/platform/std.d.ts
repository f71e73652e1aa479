// The npm copy of the standard library has no types, so the functions in use are declared here.

declare module "@std/path" {
  export const SEPARATOR: string;
  export const DELIMITER: string;
  export function basename(path: string, suffix?: string): string;
  export function dirname(path: string): string;
  export function extname(path: string): string;
  export function fromFileUrl(url: string | URL): string;
  export function toFileUrl(path: string): URL;
  export function globToRegExp(glob: string, options?: { caseInsensitive?: boolean }): RegExp;
  export function isAbsolute(path: string): boolean;
  export function join(path: string, ...paths: string[]): string;
  export function relative(from: string, to: string): string;
  export function resolve(...paths: string[]): string;
}

declare module "@std/jsonc" {
  export function parse(text: string): unknown;
}

declare module "@std/yaml" {
  export function parse(
    text: string,
    options?: { schema?: "failsafe" | "json" | "core" | "default"; allowDuplicateKeys?: boolean },
  ): unknown;
}

declare module "@std/cli/parse-args" {
  export function parseArgs(
    args: readonly string[],
    options?: {
      alias?: Record<string, string>;
      boolean?: readonly string[];
      string?: readonly string[];
      collect?: readonly string[];
    },
  ): { _: string[] } & Record<string, string | string[] | boolean | undefined>;
}
