import { fold } from "../text/words.ts";

/** What a section is about. `past` holds earlier sessions. */
export type SectionKind = "next" | "review" | "defer" | "done" | "decisions" | "past";

/** The headings that the flags write under, in their order. */
export const TITLES = {
  done: "What was done",
  review: "Needs review",
  defer: "Deferred",
  next: "Next actions",
};

export function isOpenKind(kind: SectionKind | undefined): kind is "next" | "review" | "defer" {
  return kind === "next" || kind === "review" || kind === "defer";
}

/** Whole words, without accents, and parts of words in the scripts that need no spaces. */
function anyOf(words: string, parts = "(?!)"): RegExp {
  const whole = words.replace(/,\s*|\|\n */g, "|");
  return new RegExp(`(?<![a-zа-я])(?:${whole})s?(?![a-zа-я])|${parts}`, "g");
}

/** The first kind that has a word in a heading is the heading's. */
const WORDS: [SectionKind, RegExp][] = [
  [
    "next",
    anyOf(
      `(?:not|never|isnt|wasnt|didnt)(?: yet| been)? (?:done|finish(?:ed)?|completed?|started|fixed|
    resolved|implemented|working|yet),unfinished,incomplete,unaddressed,
    to be (?:done|built|implemented|fixed),no (?:hecho|completado),
    nicht erledigt`,
      "未完|未実装|未着手|未対応|未实现|미완",
    ),
  ],
  [
    "past",
    anyOf(
      "(?:previous|earlier|older|past|prior) (?:session|handoff),^archived?,^(?:session )?history$,^historical",
    ),
  ],
  [
    "defer",
    anyOf(
      `defer,deferred,deferral,postponed,parked,parking lot,on hold,later,someday,backlog,future,
    not built,nice to have,roadmap,planned,wishlist,tech(?:nical)? debt,^ideas?$,
    (?:potential|possible|suggested|optional|further) (?:improvement|enhancement|feature),
    aplazado,pospuesto,futur[oa],
    reporte$,differe,zuruckgestellt,adiado,отложено`,
      "保留|延期|後回し|将来|バックログ|暂缓|未来|보류|향후",
    ),
  ],
  [
    "review",
    anyOf(
      `(?:needs?|to|for|in|pending|awaiting) (?:review|reviewing|attention|verification|verify|check|
    test|testing|confirm|decide|investigate),^review$,review needed,question,blocker,blocked,waiting,
    awaiting,unresolved,unverified,untested,rough edge,
    (?:known|open|current|active|outstanding)(?: [a-z]+)? (?:issue|bug|problem|gap|error|failure),
    (?:known|current) limitation,known bug,^(?:critical |minor )?(?:issue|bug|gap|problem|unknown)s$,
    broken,failing,doesnt work,
    (?:open|pending) decision,decisions? (?:needed|pending|to make),
    (?:por|para) revisar,pregunta,bloqueo,(?:problema|bug|probleme)s? (?:conocido|conhecido|connu),
    a (?:verifier|relire|revoir),zu prufen,fragen,bekannte (?:probleme|fehler),вопросы,проблемы`,
      "当前问题|存在的问题|要確認|レビュー待ち|要レビュー|課題|既知の|未解決|ブロッカー|待确认|已知问题|已知問題|遗留|阻塞|未解决|待解决|알려진|미해결|블로커",
    ),
  ],
  [
    "next",
    anyOf(
      `next(?! ?(?:js|auth|config)),to ?do,action (?:item|plan),(?:action|step)s? required,
    (?:first|immediate|manual|recommended) (?:action|step|task|priority),follow ?(?:up|on),
    ^open(?! (?:source|the|a|in)\\b),recommendation,^current task,active (?:work|task),
    ^(?:what s )?missing,ongoing,^tasks$,
    (?:high|medium|low|top) priority,carry ?over,to (?:try|address|implement|finish|build|continue),where to start,
    still(?: to [a-z]+)?,loose end,remaining,remain,left(?= to| for|$),outstanding,pending,in progress,in flight,
    wip,upcoming,tomorrow,priorities,punch list,(?:must|should|to) fix,needed$,
    ^needs? (?:you|to),
    (?:resume|start|continue|pick up) (?:here|with|from),proxim[oa],siguiente,pendiente,pendente,
    pendencia,falta,por hacer,prioridade,prochaine?,suivante,a faire,reste,restante?,en cours,
    nachste[nr]?,offene?,zu tun,volgende,nastepne,sonraki,selanjutnya,
    prossim[ei],da fare,следующие,дальше,осталось,нужно сделать,tiep theo,con lam,can lam`,
      "次の|次に|次回|残タスク|残作業|残り|今後|進行中|进行中|下一步|下次|待办|待辦|待做|待完成|待处理|后续|後續|剩余|接下来|다음|남은|할 일|진행 중",
    ),
  ],
  [
    "decisions",
    anyOf(
      "decision,decided,decisiones,decisoes,entscheidungen,решения",
      "決定|决定|决策|결정",
    ),
  ],
  [
    "done",
    anyOf(
      `done,did,completed?,finished,accomplished,accomplishment,shipped,changes? made,resolved,fixed,
    hecho,completad[oa],se hizo,realizado,fait,termine,effectue,erledigt,concluido,feito,сделано`,
      "完了|やったこと|実施内容|已?完成|완료된?",
    ),
  ],
];

/** Words that add nothing to what the others say. */
const FILLER = anyOf(
  `\\d+,what,s,is,was,were,we,i,has,have,been,got,just,the,for,to,do,try,up,on,and,so far,key,main,
  immediate,recommended,suggested,recent,recently,today,this,last,session,time,work,task,item,step,
  action,thread,issue,made,open,deliberately,paso,passo,tarea,abierta,lo que,trabajo,etape,ouverte,
  ce qui a ete,travail,schritte,punkte`,
  "ステップ|アクション|やること|したこと|した作業|事项|事項|작업|단계|것|了",
);

/** Titles of sections that are open work if they are numbered steps, and else background. */
const STEPS =
  /\b(?:next (?:session|agent|chat)|resum(?:e|ing)|continu\w+|pick\w* up|plan|proposed|priority)\b/;

/** Titles that have one of the words, and are about something else. */
const LOOK_ALIKE =
  /^(?:how|why|when|where(?! to))\b|definition of|\bnot to\b|and answers|\b(?:files?|prompt|source|context|notes?|tips?|commands?|rules?)\b(?: (?:for|to)\b|$)|用プロンプト/;

const DATE =
  /\d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ]\d\d:\d\d)?|(?:\d\d? )?\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.? (?:\d\d?,? )?\d{4}/i;

/** The title without the day on which it was written. A deadline belongs to the items, and stays. */
export function withoutDate(title: string): string {
  if (/\b(?:by|until|before|due|after)\b/i.test(title)) return title;
  return title.replace(/ \(from [\d-]{10}\)$/, "").replace(DATE, "");
}

/** A title's words, without case, accents, punctuation, emoji or date. */
export function titleWords(title: string): string {
  return fold(withoutDate(title)).replace(/n['’]t/g, "nt")
    .replace(/[^a-z\d+#\u00df-\u1fff\u3040-\ud7a3]+/g, " ").trim();
}

export interface HeadingMeaning {
  kind: SectionKind;
  /** What else the title says, as "backend" in "Next steps (backend)"; "" if nothing. */
  topic: string;
  /** The title, less any remark after it, says nothing but its kind. */
  plain: boolean;
}

function judge(title: string): Omit<HeadingMeaning, "topic"> | undefined {
  const words = titleWords(title).replace(/^\d+ /, "");
  const kind = WORDS.find(([, pattern]) => words.search(pattern) >= 0)?.[0];
  if (!kind || LOOK_ALIKE.test(words)) return undefined;
  const rest = WORDS.reduce((rest, [, pattern]) => rest.replace(pattern, ""), words);
  return { kind, plain: !rest.replace(FILLER, "").trim() };
}

/** What a heading is about, judged by its words. */
export function readHeading(title: string): HeadingMeaning | undefined {
  if (!title || title.length > 160) return undefined;
  const [, main = "", remark = ""] = /^(.*?)(?:(?:[(:（：—–]| - )[\s*]*(.*?)[\s)）*:：]*)?$/s
    .exec(withoutDate(title))!;
  const [first, second] = [judge(main), judge(remark)];
  // "Deployment (not done yet)" is open work, and "Review: the auth design" is a topic.
  if (/^(?:intentional|by design|out of scope|won.?t fix)/i.test(remark)) return undefined;
  if (!first && /^(?:current )?(?:status|state)$/.test(titleWords(main))) return undefined;
  if (isOpenKind(second?.kind) && (!first || first.kind === "done" && second.plain)) {
    return { kind: second.kind, topic: main.trim(), plain: false };
  }
  if (!first || remark && /^(?:review|question)$/.test(titleWords(main))) return undefined;
  if (second?.kind === "done" && second.plain && !first.plain) return undefined;
  const topic = !first.plain ? title : second?.plain || !titleWords(remark) ? "" : remark;
  return { ...first, topic };
}

/** Likewise for a section that begins with a numbered list, for which a weaker sign will do. */
export function readStepsHeading(title: string): HeadingMeaning | undefined {
  return STEPS.test(titleWords(title.slice(0, 160)))
    ? { kind: "next", topic: title, plain: false }
    : undefined;
}
