import { type Json, parseObject } from "../text/json.ts";
import { within } from "./deadline.ts";
import { Failure } from "./failure.ts";
import type { Io } from "./io.ts";

const MAX_BYTES = 16 << 20;
const WAIT_MS = 100;

/**
 * Reads stdin until it ends, stays silent for `patienceMs`, or `enough` says so of the bytes so
 * far. A terminal gives no bytes.
 */
export async function readInput(
  io: Io,
  patienceMs: () => number,
  enough?: (bytes: Uint8Array) => boolean,
): Promise<Uint8Array> {
  let buffer = new Uint8Array(1 << 14);
  let size = 0;
  if (io.isTerminal("stdin")) return buffer.subarray(0, 0);
  while (patienceMs() > 0) {
    const count = await within(patienceMs(), io.read(buffer.subarray(size, size + (1 << 16))));
    if (!count) break;
    size += count;
    if (size > MAX_BYTES) {
      throw new Failure({
        code: "stdin-too-large",
        message: "Cannot read stdin: it is over the limit of 16 MB.",
        fix: "Put large text in a file.",
      });
    }
    if (enough?.(buffer.subarray(0, size))) break;
    if (size === buffer.length) {
      // Pages that are never touched cost nothing, so one step to the limit avoids copying.
      const whole = new Uint8Array(MAX_BYTES + 1);
      whole.set(buffer);
      buffer = whole;
    }
  }
  return buffer.subarray(0, size);
}

/** A hook's payload, or undefined if none came. Some hosts never close stdin. */
export async function readPayload(io: Io, patienceMs: number): Promise<Json | undefined> {
  let payload: Json | undefined;
  let bytes: Uint8Array | undefined;
  let nextTry = 0;
  const reading = readInput(io, () => Infinity, (seen) => {
    bytes = seen;
    if (seen.length >= nextTry && seen.subarray(-16).findLast((byte) => byte > 32) === 125) {
      payload = parseObject(new TextDecoder().decode(seen));
      // A large paste full of braces must not be parsed again for each piece of it.
      if (seen.length > 1 << 17) nextTry = 2 * seen.length;
    }
    return payload !== undefined;
  });
  // A process that was kept from running would find one long timer expired, and miss input that is
  // already there. With several short waits, such a pause uses up only one of them.
  for (let waited = 0; waited < patienceMs; waited += WAIT_MS) {
    if (await within(WAIT_MS, reading)) break;
  }
  if (payload) return payload;
  const text = new TextDecoder().decode(bytes).trim();
  if (!text) return undefined;
  payload = parseObject(text) ?? parseObject(text.split("\n", 1)[0]!);
  if (payload) return payload;
  throw new Failure({
    code: "payload-invalid",
    message: "Cannot read the hook's payload: stdin is not a JSON object.",
    fix: "Run `ctxhook doctor` to check how the hook is wired.",
  });
}
