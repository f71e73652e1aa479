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
  /** The requests since the last checkpoint. */
  requests: string[];
  /** A prompt has come since the last checkpoint, even if it left no request. */
  awaitsCheckpoint?: boolean;
  /** The real time from which a changed file is this turn's, to compare with the files' times. */
  since?: number;
  /** The real time of a handoff since the last prompt. */
  handedOffAt?: number;
  ended?: boolean;
}

/** Where a session stood at its last checkpoint. */
export interface Progress {
  requests: string[];
  reply?: string;
  /** Absolute paths of the files edited since the last handoff, the latest last. */
  edited: string[];
  editedAt?: number;
}

/** Everything that a session stores. The keys are a stored format, so they are never renamed. */
export interface SessionState {
  origin: Origin | null;

  /** The active projects. Their labels are here so that the statusline need not open the config. */
  active: { id: string; label: string }[];
  /** Ids of those of them that the user loaded with `ctx`, which alone opens a private one. */
  chosen: string[];
  /** Ids of the projects loaded since the session's last handoff. */
  loaded: string[];
  /** Ids of all the projects that it ever loaded or changed. They decide who may see its recap. */
  touched: string[];
  /** Ids of the projects that were offered, since each is offered once. */
  offered: string[];
  /** The user unset the project, so no link may bring it back. */
  cleared: boolean;
  /** The launch folder has been checked for a linked project. */
  linksTried: boolean;
  /** The projects last worked on, as version 0.1 stored them. It is only read now. */
  worked: { ids: string[]; work: string; at: number } | null;

  /** The stamp of each note as the agent last got it. A leading "!" means it was withheld. */
  delivered: Record<string, string>;
  /** Paths of the related notes that were shown, since each is shown once. */
  related: string[];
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
  progress: Progress;
  /** How many bytes of the transcript earlier checkpoints have read. */
  readTo: number;
  /** The real time of the last checkpoint, if background work was still running then. */
  busySince: number;
  /** Markers of the stopped sessions that its brief reported. Its first prompt removes them. */
  claimed: string[];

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
  offered: [],
  cleared: false,
  linksTried: false,
  worked: null,
  delivered: {},
  related: [],
  briefed: false,
  shown: {},
  reported: [],
  contextUsed: 0,
  reminded: false,
  typedSkill: "",
  turn: { at: 0, requests: [] },
  progress: { requests: [], edited: [] },
  readTo: 0,
  busySince: 0,
  claimed: [],
  handedOff: [],
  taught: false,
};
