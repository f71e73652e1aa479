// The words by which a heading is judged. They are matched in lower case and without accents.

import { fold, words } from "../text/words.ts";
import { FROM } from "./work/marks.ts";

/** What a section is about. `past` holds earlier sessions. */
export type SectionKind = "next" | "review" | "defer" | "done" | "decisions" | "past";

/**
 * `words` are whole words or their plurals, parted by commas. `parts` are for the scripts that
 * need no spaces, and are parted by spaces. Each is a regular expression.
 */
function anyOf(words: string, parts = "(?!)"): RegExp {
  const whole = words.replace(/,\s*/g, "|");
  return new RegExp(`(?<![a-zа-я])(?:${whole})s?(?![a-zа-я])|${parts.replace(/\s+/g, "|")}`, "g");
}

const NOT = "(?:not|never|isnt|wasnt|didnt|havent)(?: yet| been)?";
const NOT_DONE = anyOf(
  `${NOT} (?:done|finish(?:ed)?|completed?|started|fixed|resolved|implemented|working|yet),
  ${NOT} (?:tested|verified|committed|pushed|merged|deployed|wired|addressed|applied|shipped),
  unfinished, incomplete, unaddressed, unimplemented, unfixed,
  partially (?:done|completed?|implemented|working), half done,
  to be (?:done|built|implemented|fixed|decided|tested|verified),
  no (?:hecho|completado|implementado), nao (?:feito|implementado), non (?:fait|fatto|termine),
  nicht (?:erledigt|umgesetzt), noch nicht, не (?:сделано|реализовано|работает|завершено), chua`,
  "未[完実实實着対做提开開修处處] 尚未 还没 미완 미구현 미적용 미진행",
);

const PAST = anyOf(
  `(?:previous|earlier|older|past|prior) (?:session|handoff), ^archived?,
  ^(?:session )?history$, ^historical`,
);

const DEFER = anyOf(
  `defer, deferred, deferral, postponed, parked, parking lot, on hold, later, someday, backlog,
  future, not built, nice to have, roadmap, planned, wishlist, tech(?:nical)? debt, ^ideas?$,
  (?:potential|possible|suggested|optional|further) (?:improvement|enhancement|feature|work),
  areas? (?:for|of) improvement, improvement (?:idea|opportunitie), ^suggestions$,
  ^(?:medium|mid|long|longer) term(?! memory), stretch goal, aplazado, pospuesto, futur[oa],
  (?:deuda|divida|dette) tec[a-z]+, reporte$, plus tard, differe, zuruckgestellt, spater, adiado,
  отложено, идеи, бэклог, техдолг`,
  "保留 延期 後回し 将来 バックログ 暂缓 未来 技术债 路线图 보류 향후 추후 백로그 로드맵",
);

const REVIEW = anyOf(
  `(?:needs?|to|for|in|pending|awaiting) (?:review|reviewing|attention|verification|verify|check),
  (?:needs?|to|pending|awaiting) (?:test|testing|confirm|decide|investigate|validate),
  ^review$, review needed, question, blocker, blocked, waiting, awaiting, unresolved, unverified,
  untested, rough edge, broken, failing, doesnt work,
  (?:known|open|current|active|outstanding)(?: [a-z]+)? (?:issue|bug|problem|gap|error|failure),
  (?:known|current) limitation, ^(?:critical |minor )?(?:issue|bug|gap|problem|unknown)s$,
  (?:open|pending) decision, decisions? (?:needed|pending|to make|required),
  (?:por|para) (?:revisar|verificar), pregunta, bloqueo, bloqueio, blocage, em aberto,
  (?:problem[aei]|bug)s? (?:conocido|conhecido|connu|noti), a (?:verifier|relire|revoir|tester),
  zu prufen, fragen, bekannte (?:probleme|fehler|bugs), вопросы, проблемы, баги, блокеры`,
  `当前问题 存在的问题 已知(?:问题|問題|限制|缺陷|.?bug) 遗留 遺留 阻塞 [未待](?:解[决決]|确认|確認|验证|驗證|検証)
  要確認 レビュー待ち 要レビュー 課題 既知の 未決 ブロッカー 알려진 미해결 미결 미검증 블로커`,
);

const NEXT = anyOf(
  `next(?! ?(?:js|auth|config)), to ?do, follow ?(?:up|on), ^open(?! (?:source|the|a|in)\\b),
  action (?:item|plan), (?:action|step|work|fixe|change)s? required, needed$, ^needs? (?:you|to),
  (?:first|immediate|manual|recommended|user|owner|required) (?:action|task|priority),
  (?:immediate|recommended) step, ^current task, ^tasks$,
  active (?:work|task), (?:current|work|task) queue, ^queued?$, ^(?:what s |what is )?missing,
  ongoing, in progress, in flight, wip, upcoming, tomorrow, ^(?:near|short) term(?! memory),
  (?:high|highest|medium|low|lower|top) priority, priorities, punch list, carr(?:y|ied) ?over,
  to (?:try|address|implement|finish|build|continue), (?:must|should|to) fix, where to start,
  still(?: to [a-z]+)?, loose end, leftover, remaining, remain, left(?= to| for|$), outstanding,
  pending, (?:resume|start|continue|pick up) (?:here|with|from|after|at|point),
  ^(?:before|after|pre|post) (?:merge|merging|launch|go live|going live|production|shipping),
  needs? (?:to be|to happen|work|fixing|doing), ^immediate$, ^priority \\d, tbd,
  proxim[oa], siguiente, pendiente, pendente, pendencia, falta, faltante, por hacer, a fazer,
  en (?:curso|progreso), em andamento, prioridade, prochaine?, suivante, ^(?:la )?suite$, a faire,
  reste, restante?, en cours, en attente, nachste[nrs]?, offene?, zu tun, ausstehende?, geplant,
  in arbeit, volgende, nog te doen, nastepne, do zrobienia, sonraki, yapılacak[a-z]*, kalan,
  selanjutnya, berikutnya, belum, prossim[aeio], da fare, in corso, in sospeso, nasta, neste, naeste,
  следующ[а-я]+, дальше, осталось, нужно сделать, запланировано, в работе, в процессе, наступні,
  tiep theo, con lam, can lam, con lai`,
  `次の 次に 次回 残タスク 残作業 残件 残り 今後 やること 要対応 [進进][行]中 下一[步阶階个轮] 下次
  (?<![期招接对等])待[办辦做完处處修实實优優开開补改跟测] 后续 後續 剩[余餘] 接下来 接下來
  다음 남은 잔여 후속 할.일 해야.할 진행.?중 예정 필요$`,
);

const DECISIONS = anyOf(
  "decision, decided, decisiones, decisoes, entscheidungen, решения",
  "決定 决定 决策 결정",
);

const DONE = anyOf(
  `done, did, completed?, finished, accomplished, accomplishment, shipped, changes? made, resolved,
  fixed, hecho, completad[oa], se hizo, realizado, fait, termine, effectue, erledigt, concluido,
  feito, сделано`,
  "完了 やったこと 実施内容 已?完成 완료된?",
);

/** The first kind that has a word in a heading is the heading's. */
export const KIND_WORDS: [SectionKind, RegExp][] = [
  ["next", NOT_DONE],
  ["past", PAST],
  ["defer", DEFER],
  ["review", REVIEW],
  ["next", NEXT],
  ["decisions", DECISIONS],
  ["done", DONE],
  // "Security gaps" are open, but "Fixed bugs" were judged above.
  ["review", /(?<!(?:common|and|closed|solved|github|key|related) )\b(?:gaps|issues|bugs)$/g],
];

/** Words that add nothing to what the others say. */
export const FILLER = anyOf(
  `\\d+, what, s, is, was, were, we, i, has, have, been, got, just, the, for, to, do, try, up, on,
  and, so far, key, main, immediate, recommended, suggested, recent, recently, today, this, last,
  session, time, work, task, item, step, action, thread, issue, made, open, deliberately, paso,
  passo, tarea, abierta, lo que, trabajo, etape, ouverte, ce qui a ete, travail, schritte, punkte`,
  "ステップ アクション したこと した作業 事项 事項 작업 단계 것 了",
);

/** Titles that have one of the words, and are about something else. */
export const LOOK_ALIKE = anyOf(
  `^(?:how|why|when|where(?! to)), definition of, not to, and answers,
  (?:file|prompt|source|context|note|tip|command|rule)s?(?: for| to|$)`,
  "用プロンプト",
);

/** Titles of sections that may be open work or background. */
export const PLAN = anyOf(
  `next (?:session|agent|chat), recommendation, resum(?:e|ing), continu\\w+, pick\\w* up, plan, proposed, priority,
  (?:suggested|recommended|execution|implementation|build|work) order, план`,
  "计划 計画 計劃 建议 建議 优先 優先 계획 우선",
);

/** Verbs that set a task. "Run" and "use" are left out, since they mostly give instructions. */
export const TASK_VERB = anyOf(
  `add, implement, fix, finish, complete, build, create, write, update, remove, delete, replace,
  refactor, migrate, wire, integrate, investigate, decide, consider, review, test, verify, confirm,
  improve, optimi[sz]e, extend, clean up, set up, deploy, merge, ship, publish, design, define`,
);

/** The headings that the flags write under, in their order. */
export const TITLES = {
  done: "What was done",
  review: "Needs review",
  defer: "Deferred",
  next: "Next actions",
};

export interface HeadingMeaning {
  kind: SectionKind;
  /** What else the title says, as "backend" in "Next steps (backend)"; "" if nothing. */
  topic: string;
  /** The title, less any remark after it, says nothing but its kind. */
  plain: boolean;
}

const DATE =
  /\d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ]\d\d:\d\d)?|(?:\d\d? )?\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.? (?:\d\d?,? )?\d{4}/i;
/** A title, and the remark that follows it after a bracket, a colon or a dash. */
const TITLE_AND_REMARK = /^(.*?)(?:(?:[(:（：—–]| - )[\s*]*(.*?)[\s)）*:：]*)?$/s;
const LONGEST_TITLE = 160;
/** In words. */
const LONGEST_TOPIC = 3;

export function isOpenKind(kind: SectionKind | undefined): kind is "next" | "review" | "defer" {
  return kind === "next" || kind === "review" || kind === "defer";
}

export function isDeadline(title: string): boolean {
  return /\b(?:by|until|before|due|after)\b/i.test(title);
}

/** The title without the day on which it was written. A deadline belongs to the items, and stays. */
export function withoutDate(title: string): string {
  if (isDeadline(title)) return title;
  return title.replace(FROM, "").replace(DATE, "");
}

/** A title's words, without case, accents, punctuation, emoji or date. */
export function titleWords(title: string): string {
  return fold(withoutDate(title)).replace(/n['’]t/g, "nt")
    .replace(/[^a-z\d+#\u00df-\u1fff\u3040-\ud7a3]+/g, " ").trim();
}

function has(words: string, pattern: RegExp): boolean {
  return words.search(pattern) >= 0;
}

function judge(title: string): Omit<HeadingMeaning, "topic"> | undefined {
  const words = titleWords(title).replace(/^(?:\d+ )+/, "");
  const kind = KIND_WORDS.find(([, pattern]) => has(words, pattern))?.[0];
  if (!kind || has(words, LOOK_ALIKE)) return undefined;
  const marked = KIND_WORDS.reduce((rest, [, pattern]) => rest.replace(pattern, "*"), words)
    .replace(FILLER, "").trim();
  const topic = marked.match(/[^\s*]+/g) ?? [];
  // A word in the middle of a title, or in a long one, describes something and heads no list.
  const isPassing = topic.length > LONGEST_TOPIC || /^[a-z][^*]*\*.*[a-z]$/.test(marked);
  return isOpenKind(kind) && isPassing ? undefined : { kind, plain: !topic.length };
}

/** What a heading is about, judged by its words. */
export function readHeading(title: string): HeadingMeaning | undefined {
  if (!title || title.length > LONGEST_TITLE) return undefined;
  const [, main = "", remark = ""] = TITLE_AND_REMARK.exec(withoutDate(title))!;
  if (/^(?:intentional|by design|out of scope|won.?t fix)/i.test(remark)) return undefined;
  // "Status: in progress" and "Review: the auth design" head no list of work.
  if (remark && /^(?:(?:current )?stat(?:us|e)|review|question)$/.test(titleWords(main))) {
    return undefined;
  }
  const [first, second] = [judge(main), judge(remark)];
  // "Deployment (not done yet)" is open work.
  if (isOpenKind(second?.kind) && (!first || first.kind === "done" && second.plain)) {
    return { kind: second.kind, topic: main.trim(), plain: false };
  }
  // "Broken links (fixed)" is not.
  if (!first || second?.kind === "done" && second.plain && !first.plain) return undefined;
  if (!first.plain) return { ...first, topic: title };
  return { ...first, topic: second?.plain || !titleWords(remark) ? "" : remark };
}

/** The kind that a line such as `Next: call the bank` gives itself. */
export function labelKind(line: string): SectionKind | undefined {
  const label = /^(?:\*\*)?([^\s*:：][^*:：]{1,40})(?:[:：]\*\*|\*\*[:：]|:(?=\s|$)|：)/.exec(line);
  const meaning = label ? readHeading(label[1]!) : undefined;
  return meaning?.plain && meaning.kind !== "past" ? meaning.kind : undefined;
}

/** Whether the text begins as a task does, with "Add" or "Fix". */
function setsTask(text: string): boolean {
  const start = text.slice(0, 60).toLowerCase().replace(/^[\s*_]+/, "");
  return start.search(TASK_VERB) === 0 && /^[a-z]+(?<!s) [^\d#]/.test(start);
}

/** Whether any text has a sign of open work. That is too little to list it, but enough to show it. */
export function hintsAtWork(text: string): boolean {
  const words = titleWords(text.slice(0, 400));
  return setsTask(text) || has(words, PLAN) ||
    KIND_WORDS.some(([kind, pattern]) => isOpenKind(kind) && has(words, pattern));
}

const STATUS_LABEL =
  /^(?:(?:current|project|overall|latest|aktueller?) )*(?:status|state|phase|stage|progress|focus|working on|stand|estado|situacion|statut|etat|stato|статус|состояние|where (?:we are|things stand))(?: (?:actual|atual|actuel|update|as of .*))?$|^.{0,4}(?:状态|狀態|状況|現状|现状|ステータス|상태|현황)$/;

const NEXT_LABEL =
  /^(?:immediate )?(?:next(?: up| session| sprint| iteration)?$|(?:up|what) next$|next (?:step|action)|nachste[rn]? schritt|proxim[oa]s? (?:pas|ac)|siguientes? paso|prochaines? etape|prossim[oi] pass|следующи[ие] шаг|下一步|次の|다음 (?:단계|할 일))/;

function isLabelled(kind: RegExp, name: string): boolean {
  const bare = words(name.slice(0, 100).replace(/[(（].*| [—–-] .*/, ""));
  // A heading may be numbered or dated, but "Phase 2" is no status.
  return kind.test(bare.join(" ").replace(/^(?:\d+ )+| \d{4}(?: \d+)*$/g, ""));
}

/** Whether a property, a label or a heading says where things stand. */
export function namesStatus(name: string): boolean {
  return isLabelled(STATUS_LABEL, name);
}

/** Whether it says, in so many words, what comes next. */
export function namesNextStep(name: string): boolean {
  return isLabelled(NEXT_LABEL, name);
}

/** Whether it sums the note up, and so says more than the note's opening does. */
export function namesSummary(name: string): boolean {
  return /^\W{0,4}(?:summary|tl;?dr|decision|lesson|takeaway|current state)s?\W{0,3}$/i.test(name);
}

/** Whether a heading of a daily note is over what happened that day. */
export function namesDayLog(name: string): boolean {
  const kind = readHeading(name)?.kind;
  return kind ? kind === "done" : /\b(?:wins|progress|worked on|log)\b/i.test(name);
}
