import { deactivate } from "../session/active.ts";
import { chosenProjects, readChoice } from "../context/choose.ts";
import { deliver } from "../context/deliver.ts";
import type { Scene } from "../session/scene.ts";
import { observeWork } from "../learning/observe.ts";
import { attempt } from "../platform/files.ts";

/**
 * Makes a typed `/ctx` the session's choice, on a host whose shell does not know its session.
 * The command itself has already put the notes, or its error, into the prompt.
 */
export async function takeTypedCtx(scene: Scene, prompt: string): Promise<void> {
  const typed = prompt.match(/^(?:<hook_context>[^]*?<\/hook_context>)?\s*\/ctx (.*)/)?.[1];
  const { words, clear } = readChoice(typed ?? "");
  const projects = attempt(() => chosenProjects(scene, words));
  if (!projects || clear === projects.length > 0) return;
  if (clear) deactivate(scene);
  else await deliver(scene, projects, { room: scene.host.cap });
  await observeWork(scene, { worked: projects.map(({ id }) => id), by: "ctx" });
}
