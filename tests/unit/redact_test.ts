import { assert, assertEquals } from "@std/assert";
import { redact } from "../../lib/text/redact.ts";

// Built from parts, so that no scanner takes this file for a leak.
const TAIL = "a1B2c3D4e5F6g7H8i9J0k1L2";

Deno.test("tokens, keys and passwords go, however they are introduced", () => {
  const prefixes = [
    "sk-ant-api03-",
    "sk-proj-",
    "sk_live_",
    "ghp_",
    "github_pat_",
    "xoxb-",
    "AIza",
  ];
  const cases = [
    ...prefixes.map((prefix) => [`use @ now`, prefix + TAIL]),
    ["id @", "AKIA" + "IOSFODNN7EXAMPLE"],
    ["@", `eyJ${TAIL}.${TAIL}.${TAIL}`],
    ["-----BEGIN RSA PRIVATE KEY-----\n@\n-----END RSA PRIVATE KEY-----", TAIL],
    ["postgres://app:@@db/main", "s3cretpw"],
    ["Authorization: Bearer @", TAIL],
    ["export STRIPE_SECRET_KEY=@", TAIL],
    ["aws_secret_access_key = @", `${TAIL}/x+y`],
    ['{"apiKey": "@"}', TAIL],
    ["https://example.com/?access_token=@&page=2", TAIL],
    ["password: @", "hunter2"],
    ["password: @ for the staging box", "hunter2"],
    ["DB_PASSWORD=@ npm start", "swordfish"],
    ["PGPASSWORD='@'", "two words"],
    ["the wifi password is @.", "Tr0ub4dor&3"],
    ["mysql -u root -p@ shop", "s3cretpw"],
    ["sshpass -p @ ssh box", "S3cretPw3"],
    ["| password | @ |", "Tabl3Secret"],
    ["my pw is @", "Zebra991"],
    ["passphrase: @", "tango lima nine"],
    ["curl -u ana:@ example.com", "s3cretpw"],
  ];
  for (const [form, secret] of cases) {
    const text = redact(form.replace("@", secret));
    assert(!text.includes(secret) && text.includes("[redacted]"), text);
  }
});

Deno.test("hashes, ids, paths and talk about secrets stay", () => {
  for (
    const text of [
      "Reverted 94f400c5fe345569a1fc655aa62236d98cb1ca0f",
      "Session 3275b56c-b89c-4710-8944-6c1b4e03bc9b",
      "Fix the password reset flow in src/auth/password_reset_controller.ts",
      "Update password: src/auth/reset.ts",
      "Check secret: AUTH_SECRET_NAME exists",
      "secret=config.secretName",
      "Password: ask the admin",
      "Token: expires after an hour",
      "The refresh token is stored in src/auth2/store.ts",
      "Move the secret to AWS-Secrets-Manager2 next",
      "Set max_tokens=100000 and sort_key: created_at",
      "Rename sk-learn-pipeline-experiments",
      "Read npm_config_registry_url first",
      "Pass --token $GITHUB_TOKEN or set password: ${DB_PASSWORD}",
      "ssh://git@example.com:22/repo and http://localhost:3000/a@b",
    ]
  ) assertEquals(redact(text), text);
});
