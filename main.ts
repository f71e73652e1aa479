import "./lib/platform/no_node.ts";
import { dispatch } from "./lib/cli/dispatch.ts";
import { processIo } from "./lib/platform/io.ts";

// An explicit exit skips the runtime's teardown, and a read of stdin that never ends.
Deno.exit(await dispatch(processIo()));
