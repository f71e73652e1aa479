import { localDay, parseDate } from "../vault/dates.ts";

export type Kind = "done" | "review" | "defer" | "next";

/** The sections that ctxhook writes, in their order. */
export const TITLES: Record<Kind, string> = {
  done: "What was done",
  review: "Needs review",
  defer: "Deferred",
  next: "Next actions",
};

export const KINDS = Object.keys(TITLES) as Kind[];

/** Whole titles only: "Next.js migration" and "Review of the options" are other sections. */
const SYNONYMS: Record<Kind, string> = {
  done: "done,did,got done,completed,completed work,completed task,completed item,work done," +
    "work completed,finished,accomplished,accomplishment,shipped,change made,resolved," +
    "hecho,completado,lo que se hizo,trabajo realizado,fait,termine,ce qui a ete fait," +
    "travail effectue,erledigt,concluido,完了,完了したこと,完了した作業,やったこと,実施内容,已完成",
  review: "need review,need reviewing,review,review needed,to review,for review,in review," +
    "pending review,awaiting review,need attention,need verification,to verify,to check," +
    "open question,question,unresolved question,known issue,open issue,known problem,rough edge," +
    "known rough edge,blocker,blocked,waiting,waiting on,waiting for," +
    "por revisar,para revisar,preguntas abiertas,a verifier,a relire,a revoir,questions ouvertes," +
    "zu prufen,offene fragen,要確認,要レビュー,レビュー待ち,待确认",
  defer: "deferred,deferred item,deferred work,deferred task,defer,postponed,parked,parking lot," +
    "on hold,later,for later,someday,backlog,future work,deliberately not built,not built," +
    "aplazado,pospuesto,reporte,differe,zuruckgestellt,adiado,保留,延期,後回し,暂缓",
  next: "next,next action,next step,next up,up next,next task,next session,next time,to do next," +
    "do next,todo,to do,action item,follow up,followup,open thread,open item,open task,open loop," +
    "loose end,incomplete,incomplete work,unfinished,unfinished work,remaining,remaining work," +
    "remaining task,work remaining,left,left to do,still to do,still open,not done,not yet done," +
    "outstanding,outstanding item,outstanding work,pending,pending task,pending work,in progress," +
    "work in progress,proximos pasos,siguientes pasos,pendiente,tareas pendientes," +
    "prochaines etapes,prochaines actions,etapes suivantes,a faire,reste a faire,en cours," +
    "nachste schritte,offene punkte,proximos passos,次のステップ,次のアクション,次にやること," +
    "残タスク,残作業,未完了,下一步,待办",
};

const LEAD =
  /^(?:(?:\d+|what|s|is|was|we|i|has|been|key|immediate|recommended|suggested|recently) )+/;
const TAIL =
  / (?:to try|so far|(?:for )?(?:today|tomorrow)|(?:this|last|for(?: the)? next) session)$/;

let kinds: Map<string, Kind> | undefined;

function singular(words: string): string {
  return words.replace(/s(?= |$)/g, "");
}

function lookUp(title: string): Kind | undefined {
  kinds ??= new Map(
    KINDS.flatMap((kind) =>
      singular(SYNONYMS[kind].replaceAll(",", " ,")).split(" ,").map((name) =>
        [name, kind] as const
      )
    ),
  );
  const words = title.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize()
    .replace(/[^a-z\d\u3040-\u9fff]+/g, " ").trim();
  return kinds.get(singular(words.replace(LEAD, "").replace(TAIL, "")));
}

const DATE =
  /\d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ]\d\d:\d\d)?|(?:\d\d? )?\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.? (?:\d\d?,? )?\d{4}/i;

/** The title without the date in it. */
export function withoutDate(title: string): string {
  return /\d{4}/.test(title) ? title.replace(DATE, "") : title;
}

/** The date in "Next steps (by 2027-01-15)" belongs to the items, and is not the day of writing. */
function hasDeadline(title: string): boolean {
  return /\d{4}/.test(title) && /\b(?:by|until|before|due|after)\b/i.test(title);
}

export function dayIn(text: string): string | undefined {
  const time = /\d{4}/.test(text) && !hasDeadline(text) ? parseDate(text) : undefined;
  return time === undefined ? undefined : localDay(time);
}

/** Which of our sections a title means, and what it adds, as in "Next steps (backend)". */
export function readTitle(title: string): { kind: Kind; remark: string } | undefined {
  if (title.length > 160) return undefined;
  const text = hasDeadline(title) ? title : withoutDate(title);
  const whole = lookUp(text);
  if (whole) return { kind: whole, remark: "" };
  const cut = text.search(/[(:（—–]| - | [/&] | (?:and|for|on|in|this|before|after|by|until) /i);
  const kind = cut > 0 ? lookUp(text.slice(0, cut)) : undefined;
  if (!kind) return undefined;
  const remark = text.slice(cut).replace(/^ and |^[ (:（—–/&*-]+|[ )）*:,]+$/gi, "");
  if (/^ (?:[/&]|and) /i.test(text.slice(cut))) {
    // "Questions and answers" is not open work, but "Blockers / open questions" is.
    const second = lookUp(remark);
    return second && (second === "done") === (kind === "done") ? { kind, remark: "" } : undefined;
  }
  // "Review: the auth design" is a topic, where "Next steps: backend" is a list.
  if (/^(?:review|question)\W*$/i.test(text.slice(0, cut))) return undefined;
  return { kind, remark: /^[\d ]*$/.test(remark) || readTitle(remark) ? "" : remark };
}
