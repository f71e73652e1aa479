import { join } from "@std/path";
import { readPrivate } from "../platform/files.ts";
import { parseObject } from "../text/json.ts";
import type { Places } from "../vault/places.ts";

/** A choice made in a plain shell, waiting for a session. */
export interface Pin {
  projects: { id: string; label: string }[];
  work: string;
  until: number;
}

export function pinFile({ state }: Places): string {
  return join(state, "pin.json");
}

/** The pin, if it still holds and is meant for a session in this folder. */
export function readPin(places: Places, now: number): Pin | undefined {
  const text = readPrivate(pinFile(places));
  const pin = text ? parseObject(text) as Pin | undefined : undefined;
  return pin && pin.until > now && (!places.outside || pin.work === places.work) ? pin : undefined;
}
