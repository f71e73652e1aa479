// What the wording of a text says of whether it asks for something from the notes. Most prompts
// are instructions about the work at hand, and this tells so without the index.

import { isUnspaced } from "../text/words.ts";
import type { Query, QueryTerm } from "./query.ts";

/** A question mark, or a word that asks, since people often leave the mark out. */
const QUESTION =
  /[?？¿]|^(?:is|are|does|did|can|should|define|who|whose|when|where|whats|o que|onde|wann|warum|wie|pourquoi|quel+es?) |\b(?:what|which|why|how|qué|cu[aá]l|cómo|dónde|quién|cuán)|(?:^| )(?:что|как[а-я]{0,3}|где|когда|кто|почему|зачем|сколько|ч[её]м|чего|ли) |[什怎][么麼]|哪|谁|多少|何|なぜ|どこ|どう|いつ|だっけ|무엇|어떻게|언제|어디|[吗呢か까]。?$/;
const REMIND =
  /\b(?:(?:can|could|do|did) you |please )?(?:remind me|remember (?=wh|how)|recall|tell me)/;
const PAST =
  /\b(?:did (?:i|we)|was|were|had|again\?|my notes?|(?:i|we) (?:\w+ed|wrote|said))\b|之前|上次|当[时初]|后来|来着/;
/** It tells the agent what to do, or points at what is on the screen. */
const REQUEST =
  /\b(?:you|your|this|these|please|let'?s|here|above|now|just|por favor|esto|bitte)\b|(?:^| )(?:пожалуйста|давай|ты |эт[оуи]т? )|请|帮我|你|这[个段里样]/;
const CODE = /[`{}@\n]|\w\.[a-z]{2,4}\b|\w[/_]\w/;
/** It answers the agent, or has several sentences. */
const REPLY = /^(?:ok|okay|yes|no|great|awesome|thanks|so|and|but|also|wait)\b|[.?!] +\S/;

export interface Wording {
  /** Each is 1 if the text has that sign. */
  question: number;
  past: number;
  request: number;
  code: number;
  reply: number;
  /** It is in a script without spaces, whose common words `promptWords` cannot count. */
  unspaced: number;
  /** How many of its words are common in prompts to agents. */
  promptWords: number;
  /** The logarithms of the counts of its other content words, and of all its terms. */
  ownWords: number;
  textLength: number;
}

/** In an unspaced script, a word makes about two terms. */
export function countWords(terms: QueryTerm[]): number {
  return terms.reduce((sum, { word }) => sum + (isUnspaced(word) ? 0.5 : 1), 0);
}

export function wordingOf({ text, terms }: Query): Wording {
  const lower = text.trim().toLowerCase();
  // "Can you remind me" asks about the past, and is no request for work.
  const rest = lower.replace(REMIND, "");
  const content = terms.filter(({ weak }) => !weak);
  const promptWords = content.filter(isPromptWord).length;
  return {
    question: +(rest !== lower || QUESTION.test(rest)),
    past: +(rest !== lower || PAST.test(rest)),
    request: +REQUEST.test(rest),
    code: +CODE.test(rest),
    reply: +REPLY.test(rest),
    unspaced: +content.some(({ word }) => isUnspaced(word)),
    promptWords,
    ownWords: Math.log(1 + countWords(content) - promptWords),
    textLength: Math.log(
      1 + countWords(terms.filter(({ weak, word }) => !weak || !isUnspaced(word))),
    ),
  };
}

/** The stems that are common in prompts to coding agents, from `scripts/prompt_words.ts`. */
const STEMS =
  " abl abov access accord account accur action activ actual ad add addit address adjust agent " +
  "ahead ai allow alway amount analysi analyz anoth anywher api app appear appli applic approach " +
  "appropri approv architectur aren around array ask assist assum attach attempt auth authent " +
  "author automat avoid await back backend background bad bar base batch becom begin behavior " +
  "behind big bit branch break brief browser bug build busi button cach call cannot card case " +
  "categori caus chang chat check choos chunk ci class claud clean clear cli click client close " +
  "code codebas color combin come command commit complet compon comprehens concern config " +
  "configur confirm conflict confus connect consist consol content context continu conveni " +
  "convers convert cool copi correct cover creat critic cs curl current cursor custom data " +
  "databas date db debug decis default defin definit delet demo depend deploy describ descript " +
  "design detail determin dev develop diff differ direct directori disabl discuss display do doc " +
  "docker document dont down download dump dure dynam earlier easi edit either els email empti " +
  "enabl end engin ensur entir entri env error etc even event everi everyth everywher exact " +
  "exampl execut exist exit expect export express extend extens fail failur fals far fast featur " +
  "feel fetch field figur file fill find fine finish first fix flow focus folder follow forc " +
  "format forward found free front frontend full function futur game gather generat get git " +
  "github gitignor give given global grant group guid guidelin handl happen have haven head " +
  "header hello highlight histori hit home hook host howev html http https human icon id idea " +
  "identifi imag immedi implement import improv includ incorrect increas index indic inform " +
  "initi input insert insid instal instanc instruct integr interact interfac intern investig io " +
  "issu item iter job js json keep key label land larg later launch layout left length less let " +
  "level librari limit line link list littl live load local localhost locat log logic login " +
  "longer look loop lose lot main make manag manual markdown master match mayb md mean memori " +
  "mention merg messag method migrat mind minut miss modal mode modifi modul month move multipl " +
  "myself name nativ natur navig necessari need network never new next node non none noth npm " +
  "null number object off ok okay old onc one onli open optim option order org organ origin " +
  "other out outlin output over own packag page paper param paramet pars part particular pass " +
  "password past path pattern per perfect perform permiss persist person phase place placehold " +
  "plan png point post potenti practic prd prefer present press preview previous probabl problem " +
  "proceed process product profil progress project prompt prop proper prototyp provid public " +
  "publish pull purpos push put question quick re react read readabl readi readm real reason " +
  "receiv recommend record refer reflect refresh regard regist reject relat relationship relev " +
  "remain remot remov render replac repo report repositori request requir research resolv " +
  "respect respons result resum return reusabl review right role root rout row rule run same " +
  "save scale scenario schema screen script scroll search second secret section secur see seem " +
  "select self send sens separ server servic session set setup sever share short shouldn show " +
  "shown sign similar simpl sinc singl size slow softwar solut somehow sorri sort sourc space " +
  "spec specif specifi split sql src stack start state status step stop stori structur stuck " +
  "stuff style success suggest support suppos sure switch sync system tab tabl tailwind take " +
  "taken talk target task templat termin test text thank theme though thought three through time " +
  "titl toast todo togeth token tool top total touch tri trigger true ts tsx turn two txt type " +
  "ui under undo until updat upload url usag use user util valid valu variabl vercel verifi " +
  "version via view visual wait web websit whenev window within without wonder work workflow " +
  "worth wrap write wrong yeah yes yml yourself ";

/** The commonest of those in Russian and Spanish. They are translated, and not counted in prompts. */
const TRANSLATED =
  " ошибк тест фаил код функц проект кнопк страниц сборк лог комм ветк строк папк команд работ " +
  "пад исправ добав сдел запуст провер созд уда удал обнов напиш напис измен откр покаж " +
  "объясн продолж дальш нов снов опя равн проблем изменен правиль archivo codigo funcion " +
  "funciona prueba proyecto boton pagina rama linea carpeta comando falla fallando fallo " +
  "arregla arreglar anad anadir agrega haz hacer ejecuta ejecutar revisa revisar crea crear " +
  "borra borrar elimina actualiza escrib cambia cambiar cambio abr muestra explica sigu " +
  "continua nuevo nueva mismo problema ahora ";

export function isPromptWord({ stem }: Pick<QueryTerm, "stem">): boolean {
  return STEMS.includes(` ${stem} `) || TRANSLATED.includes(` ${stem} `);
}
