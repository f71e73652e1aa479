/** Evidence is counted in points. A project loads at this many. */
export const ENOUGH = 2;

/** A distinctive keyword. Only a negation or a correction stops it. */
export const SURE = 9;

/** What it costs to leave the project that a session is on. */
export const LEAVING = 0.8;

/** A name or term that is this rare may load a project with no keyword. */
export const DISTINCTIVE = 1;
