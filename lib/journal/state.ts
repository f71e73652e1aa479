// All that a journal holds. These are stored formats, so a key is never renamed.

/** Where and when a session began. */
export interface Origin {
  id: string;
  host: string;
  launch: string;
  work: string;
  vault?: string;
  /** The client's process, where the host tells it. */
  pid?: number;
  /** The process that ran the first hook. It tells clients apart where there is no `pid`. */
  parent?: number;
}

/** The turn in progress. Each prompt replaces it, so a new prompt reopens an ended session. */
export interface Turn {
  /** When the session last had a prompt or a checkpoint. */
  at: number;
  /** The requests since the last checkpoint. It is empty once the turn has ended. */
  requests: string[];
  /** The real time from which a changed file is this turn's, to compare with the files' times. */
  since?: number;
  ended?: boolean;
}

/** Why a turn stopped early: an error such as a usage limit, or the user. */
export type Cut = "error" | "interruption";

/** A step of an agent's plan or to-do list. */
export interface PlanStep {
  id?: string;
  text?: string;
  done?: boolean;
}

/** One thing that happened in a session, on one project. Entries are only ever added. */
export interface Entry {
  /** A project's id, or that of the work folder. */
  project: string;
  at: number;
  /** The real time, whatever `CTXHOOK_NOW` says. It puts entries in order. */
  clock: number;
  request?: string;
  reply?: string;
  /** Full paths, the one changed last at the end. */
  files?: string[];
  /** The branch that the session was on. */
  branch?: string;
  /** The turn was cut short. */
  cut?: Cut;
  /** The turn changed the session's plan, and steps of it remain. */
  planned?: true;
  /** A handoff covers the project's entries up to this real time. */
  covered?: number;
  /** A brief has told a model of the project's entries up to this real time. */
  told?: number;
}

/** How far a session was shown another's work on a project. */
export interface Seen {
  journal: string;
  project: string;
  clock: number;
  /** It came in the brief, which no model has read before the session's first prompt. */
  inBrief?: boolean;
}

/** The values that a session keeps. The last one that was written counts. */
export interface SessionState {
  origin: Origin | null;
  /** The active projects. Their labels are here so that the statusline need not open the config. */
  active: { id: string; label: string }[];
  /** Ids of those of them that the user loaded with `ctx`, which alone opens a private one. */
  chosen: string[];
  /** Ids of the projects loaded since the session's last handoff. */
  loaded: string[];
  /** Ids of all the projects that it ever loaded or changed. They decide who may see its words. */
  touched: string[];
  /** Those of them that were private then. That holds for its words, whatever becomes of the mark. */
  secret: string[];
  /** It changed a private note that is of none of those, so its words are shown to nobody. */
  changedPrivate: boolean;
  /** Ids of the projects that were offered, since each is offered once. */
  offered: string[];
  /** The user unset the project, so no link may bring it back. */
  cleared: boolean;
  /** The stamp of the catalog in which a project linked to this folder was last looked for. */
  linksTried: string;
  /** The stamp of each note as the agent last got it. A leading "!" means it was withheld. */
  delivered: Record<string, string>;
  /** Paths of the related notes that were shown, since each is shown once. */
  related: string[];
  seen: Seen[];
  /** A brief has run, whether or not it had anything to say. */
  briefed: boolean;
  /** A hash of each part of the brief as last shown, so that a resume brings only what changed. */
  shown: Record<string, string>;
  /** The problems that the user was told of, since each is told once. */
  reported: string[];
  /** The percentage of the context window in use, as the statusline last heard it. */
  contextUsed: number;
  /** A handoff was suggested for the current filling of the context window. */
  reminded: boolean;
  /** The latest prompt, without its prefix, if the user called one of our skills: "ctx blog". */
  typedSkill: string;
  turn: Turn;
  /** The path of its transcript, as the host last gave it. */
  transcript: string;
  plan: PlanStep[];
  /** How many bytes of the transcript earlier checkpoints have read. */
  readTo: number;
  /** The real time of the last checkpoint, if background work was still running then. */
  busySince: number;
  /** Projects handed off since the last checkpoint, which is when there is time to learn. */
  handedOff: string[];
  /** The session recorded a correction, so the model is trained again when it ends. */
  taught: boolean;
}

export const EMPTY_STATE: SessionState = {
  origin: null,
  active: [],
  chosen: [],
  loaded: [],
  touched: [],
  secret: [],
  changedPrivate: false,
  offered: [],
  cleared: false,
  linksTried: "",
  delivered: {},
  related: [],
  seen: [],
  briefed: false,
  shown: {},
  reported: [],
  contextUsed: 0,
  reminded: false,
  typedSkill: "",
  turn: { at: 0, requests: [] },
  transcript: "",
  plan: [],
  readTo: 0,
  busySince: 0,
  handedOff: [],
  taught: false,
};
