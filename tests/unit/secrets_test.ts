import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { redact, secretLines } from "../../lib/text/secrets.ts";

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
    ["mysqldump -p@ shop", "s3cretpw"],
    ["mariadb-dump -u root -p'@' shop", "s3cretpw"],
    ["sshpass -p @ ssh box", "S3cretPw3"],
    ["| password | @ |", "Tabl3Secret"],
    ["my pw is @", "Zebra991"],
    ["passphrase: @", "tango lima nine"],
    ["curl -u ana:@ example.com", "s3cretpw"],
    ["- **Password:** @", "swordfish"],
    ["- **Password**: `@`", "two words"],
    ["Contraseña: @", "verano2027"],
    ["数据库密码：@，别外传", "Abc12345"],
    ["password: @\r\nuser: ana", "swordfish"],
    ["| Password | @ |", 'abcdef!"#$'],
    ["CREATE USER app WITH PASSWORD '@';", "Abcd1234x"],
    ["I changed the admin password to @ today", "Winter2027!"],
    ["user: ana / pass: @", "Zebra991"],
    ["deploy --token @", TAIL],
    ["The API key is @", TAIL],
    ["MAPS_KEY=@", TAIL],
    ["Gateway token (current): @", TAIL],
    ["password: @", "mysecretpassword"],
    ["JWT_SECRET=@", "correct-horse-battery"],
    ["API key: @", "0123456789abcdef0123456789abcdef"],
    ["token @", "ghp_" + "a".repeat(36)],
    ["bot 123456789:@", `AA${TAIL}abcdefghi`],
  ];
  for (const [form, secret] of cases) {
    const text = redact(form.replace("@", () => secret));
    assert(!text.includes(secret) && text.includes("[redacted]"), text);
    assertEquals(redact(text), text);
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
      "The token limit is 200000",
      "Move the password reset email to 2027-02-01",
      "Token refresh was fixed, bump to v2.14.0",
      "Drop the constraint pk_customer_orders_2024",
      "First-pass: 12/14 tests green",
      "Second pass: 3x-4x faster",
      "pwd: /home/wren/code/app",
      "Set partition_key: customer_id_and_region",
      "Design token: color-primary-500",
      "Forgot password: works",
      "Send the password to ana@example.com, then move the password to 1Password",
      "The password is SHA-256 hashed, and the password is 2FA-protected",
      "| User | Password | Notes |",
      "const token = localStorage.getItem('token'); password: hashedPassword,",
      "export ANTHROPIC_API_KEY=sk-ant-... or OPENAI_API_KEY=your-key-here",
      "postgres://user:password@host/db",
      "Use Bearer authentication everywhere",
    ]
  ) assertEquals(redact(text), text);
});

Deno.test("a secret is found by its line, and only its value is masked", () => {
  const text = `# Shop\npassword: hunter2\n\nKey sk-proj-${TAIL}, then deploy.\n`;
  assertEquals(secretLines(text), [2, 4]);
  assertEquals(redact(text), "# Shop\npassword: [redacted]\n\nKey [redacted], then deploy.\n");
});

Deno.test("no sentence of plain words and numbers is changed", async () => {
  const words =
    "the password token secret key API pass is was to set for Bearer limit reset 2027 v2.1";
  const sentence = fc.array(fc.constantFrom(...words.split(" ")), { maxLength: 12 });
  await fc.assert(
    fc.property(sentence, (parts) => assertEquals(redact(parts.join(" ")), parts.join(" "))),
    { seed: 1, numRuns: 2000 },
  );
});
