import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { redact, secretLines } from "../../lib/text/secrets.ts";
import { soup } from "./soup.ts";

// Built from parts, so that no scanner takes this file for a leak.
const TAIL = "a1B2c3D4e5F6g7H8i9J0k1L2";
const FORMS = ["ghp_@", "sk-proj-@", "password: @", 'API_KEY="@"', "Bearer @", "db://app:@@host"];
const PIECES = [
  ...["password", "token", "secret", "api key", "pw ", "Bearer ", "curl ", "-u ", "mysql ", "-p"],
  ...[": ", "=", " is ", "|", '"', "'", "`", "**", "://", "@", "sk-", "eyJ", ".", " ", "\n"],
  ...["-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----", "hunter2", "密码", "İ", "a"],
];
const noise = fc.tuple(soup(PIECES, 8), fc.constantFrom(1, 1, 1, 1, 1, 1, 1, 2, 200))
  .map(([text, times]) => text.repeat(times));

/** No text around a secret's line keeps it from being masked, and a mask is always reported. */
export const property = fc.property(
  noise,
  fc.constantFrom(...FORMS),
  noise,
  (before, form, after) => {
    const masked = redact(`Start\n${before}\n${form.replace("@", TAIL)}\n${after}`);
    assert(!masked.includes(TAIL), "a secret was shown");
    assert(masked.startsWith("Start\n"), "other text was lost");
    assertEquals(secretLines(before).length > 0, redact(before) !== before);
  },
);
