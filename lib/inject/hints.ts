import type { Project } from "../config/types.ts";
import { typedKey } from "../projects/find.ts";
import type { Context } from "../session/context.ts";
import { escapeFrames } from "../text/frames.ts";
import { clip } from "../text/phrases.ts";

/** What a prompt adds when it is not sure enough to load anything. */
export interface Hint {
  /** For the agent. */
  context: string;
  /** For the user. */
  notice: string;
}

/** A project's name, with its id where the name would not do as `ctx`'s argument. */
export function projectName({ id, name }: Project): string {
  return typedKey(id) === typedKey(name) && name.length <= 50 ? name : `${clip(name, 50)} (${id})`;
}

/** Offers doubtful projects, each once a session. The agent does not hear of `forUserOnly`. */
export function offerProjects(
  { session, host }: Pick<Context, "session" | "host">,
  offered: Project[],
  forUserOnly: Project[],
): Hint {
  const before = session.get("offered");
  const fresh = [...offered, ...forUserOnly].filter(({ id }) => !before.includes(id)).slice(0, 3);
  if (!fresh.length) return { context: "", notice: "" };
  session.set("offered", [...before, ...fresh.map(({ id }) => id)].slice(-200));
  const forAgent = fresh.filter((project) => offered.includes(project))
    .map(({ id, name }) => `${clip(name, 50)} (\`ctxhook ctx ${id}\`)`);
  const forUser = fresh.map(({ id, name }) => `${name} (${host.skillPrefix}ctx ${id})`);
  return {
    context: forAgent.length
      ? escapeFrames(
        `If this is about one of the user's projects, load its notes: ${forAgent.join(", ")}.`,
      )
      : "",
    notice: `Possibly about ${forUser.join(", ")}.`,
  };
}
