import type { Slot } from "../state/session.ts";

/** A brief has run in this session, whether or not it had anything to say. */
export const BRIEFED: Slot<boolean> = { key: "briefed", empty: false };

/** A digest of each part as the session last got it, so that a resume brings only what changed. */
export const SHOWN: Slot<Record<string, string>> = { key: "shown", empty: {} };
