export function run(): Promise<void> {
  throw new Error("not built");
}
