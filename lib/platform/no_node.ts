// @std/path probes this global as it loads, and on Deno 2 touching it loads the whole Node layer.
Reflect.deleteProperty(globalThis, "process");
