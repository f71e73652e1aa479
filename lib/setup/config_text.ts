/** The JSON Schema lies beside the config, so that editors on every device find it. */
export const SCHEMA_FILE = ".ctxhook.schema.json";

/** A new config. Its comments teach the keys that most people need. */
export const NEW_CONFIG: string =
  `// Which notes ctxhook gives an agent, and when. A change applies from the next prompt.
// See your projects:  ctxhook ctx
// Try a prompt:       ctxhook route "let's work on the website"
{
  "$schema": "./${SCHEMA_FILE}",

  // Projects are found by themselves: the folders and notes in a folder such as Projects or
  // Clients, notes with "type: project" or a project tag, and folders with a _context.md.
  // In a project's note, "aliases" and "keywords" add names, and "private: true" hides it.
  //   One is missing:       ctxhook ctx --add "Areas/Garden"
  //   One is no project:    ctxhook ctx --ignore ID
  //   It has a repository:  ctxhook ctx ID --link   (run this in the repository)
  "discover": true,

  // A mapping changes the project that has its id, or makes a new one. For example:
  //   { "id": "website", "keywords": ["website", "landing page"], "dirs": ["~/code/site"] }
  // Its other keys include:
  //   path      The project's folder, or its single note.
  //   context   The notes to load.
  //   priority  Of several matches the highest wins, and ties all load.
  //   auto      If false, only /ctx loads it.
  "mappings": [],

  // "contents" gives the agent the notes; "paths" lists them for it to read.
  "inject": "contents"
}
`;
