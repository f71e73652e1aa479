// What a dictionary cannot say: which words carry no subject, and which belong to programming.
// These are general lists. No word is here, or missing, for the sake of one vault.

/** Grammar. */
const FUNCTION = `a about above across after again against all almost already also always am an and
another any anything are arent around as at away back be because been before being below between
both but by can cant could couldnt did didnt do does doesnt doing done dont down during each either
else enough even ever every everything few for from had hadnt has hasnt have havent having he her
here him his how i if im in instead into is isnt it its ive just least less let lets many may maybe
me might mine more most much must my myself never no none nor not nothing now of off on once one only
onto or other our ours out over own per please pls quite rather really same shall she should shouldnt
since so some someone something still such than that the their them then there these they this those
though through till to too two three under until up upon us very via vs was wasnt we were werent what
whats when where whether which while who whom whose why will with within without wont would wouldnt
yet you your`;

/** The commonest words of some other languages, where English has no such word. */
const FOREIGN = `al avec che con da das de del della dem den der des di die du een ein eine einen el
en est et fur het ich il ist je la las le les los ma mein meine meinen mes meu mi mia minha mio
mit mon muss para por pour que sur uma un una und une voor y zum`;

/** What is said about any work at all: going on, agreeing, and the usual verbs and times. */
const GENERIC = `
actually add afternoon ahead alright anyway approve april august awesome bad begin best better bit
call carry catch change check cheers clean come coming commit continue cool correct day december
discuss draft easy edit evening exactly february fine finish first fix focus friday get give go
going good got great hello help hey hi hmm hold idea january july june keep kick know last late
later latest left lgtm like little look looking lot make march mind minute monday month morning
move need new next nice nope note november october ok okay old open option part perfect pick plan
prep prepare proceed progress project pull push put question quick quickly ready redo remind rerun
resume retry revert review right run saturday say second see send september set ship show side
sorry sort sound start state status step stop stuff summarize summary sunday sure switch take talk
tell test thank thanks thing think third thursday tidy time today tomorrow tonight try tuesday turn
undo update use wait want way wednesday week weekend work write wrong yeah year yep yes yesterday`;

/** All that it takes to agree, to object, or to ask for the next routine step. */
const GOING_ON =
  `a again ahead all alright also an and anyway approve approved awesome back both build
can carry change check cheers commit continue cool correct do does done dont fine finish first fix
for go going good great hmm hold i is it just keep last let lets lgtm lint look merge more next nice
no nope not now of ok okay on one option other perfect please proceed push redo rerun retry revert
right run running same second ship so sound still stop sure test thank thanks that the them then
these third this those to too try undo up wait work wrong y yeah yep yes you`;

/** Ordinary words that programming has taken for its own, or that many programs model. */
const BORROWED = `
access account action address agent alert analytics app application archive argument article asset
audience audit backup badge balance bank base batch benchmark billing block board body book booking
bookmark boot branch bridge bucket bug build bundle button calendar candidate canvas card cart
catalog cell certificate chain channel chart checkout child claim class client clone cloud cluster
code collection column comment component config connection console constant consumer container
content context contract control cookie copy core counter coverage credit cursor customer dashboard
data default delivery demo deploy deployment design desktop development device dialog directory
display doc document domain driver editor element email engine entry environment error event
exception exercise export expression extension factory family feature feed field file filter flag
flaky flow folder font form format frame framework function gateway graph grid group handle head
header health heap history home hook host icon image import index input inspect install instance
integration interface inventory invoice issue item job key keyboard label language layer layout
learning library license lift line link list load local lock log loop machine mail main manager map
media memory menu merge message method metric migration mobile mock mode model module monitor mount
native network node notebook notification number object operation order output package page panel
parent password patch path pattern payment people performance permission personal photo pipe
pipeline platform play policy pool port portal post print private process product production
profile program prompt property provider public publish query queue read reading record reference
register release remote render report request research resource response return role root route
router row rule run running sample scale scope screen script search secret security select server
service session setting setup shell shop signal site size slice social software source space stack
stage stat statement storage store stream string structure style subscription support sync system
tab table tag target task template terminal test testing text theme thread ticket token tool trace
traffic train training transaction tree trigger type unit upload user value variable vector vendor
version video view volume watch web website window worker workflow workspace writing`;

/** Words that are nearly always about software, with its best-known names. */
const TECHNICAL = `
admin ajax algorithm android angular ansible apache api array assert async auth authentication
await aws azure babel backend bash binary bool boolean breakpoint browser buffer byte cache
callback cargo checkbox checksum chrome ci cli cloudflare cmake codebase codex compile compiler
concurrency configuration configure const constructor copilot cors cpp cpu cron crud css csv curl
daemon database datadog dataframe db deadlock debug debugger decode decorator deno dependencies
dependency deprecated deserialize dev dict diff div django dns docker dockerfile docstring dom
dropdown elasticsearch encode encoding endpoint enum env eslint fastapi figma filesystem firebase
flask flexbox flutter footer frontend gcc gcp git github gitlab golang gpt gpu gradle grafana
graphql grep grpc handler hardcoded hash hashmap helm heroku hostname href html http https ide
iframe implementation infra init int integer ios ip iterate iterator java javascript jenkins jest
jira jquery js json jsx jvm jwt k8s kafka kernel kotlin kubectl kubernetes lambda laravel latency
lint linter linux llm localhost login macos makefile markdown maven mcp metadata microservice
middleware modal mongo mongodb mutex mvp mysql namespace navbar nextjs nginx nodejs npm null numpy
oauth openai orm padding pagination pandas param parameter parse parser payload php pip pixel
placeholder playwright plugin pointer popup postgres postgresql powershell pr prisma prometheus
prop protobuf proxy py pytest python pytorch rails react readme rebase recursion recursive redirect
redis redux refactor regex repo repository ruby runtime rust s3 schema sdk segfault selector
serialize shader sidebar sklearn snippet socket spec sql sqlite ssh ssl stacktrace stderr stdin
stdout struct subclass substring sudo supabase svelte svg swift syntax tailwind tcp tech tensor
tensorflow terraform timeout timestamp tls toml tsx tuple typescript ubuntu udp ui undefined
unicode unix url utf uuid validate validation validator vercel viewport vim vite vscode vue wasm
webhook webpack websocket widget wordpress xcode xml yaml yarn zsh`;

/** A prompt asks about few words, and searching the text for them beats building a set. */
const SEARCHES = 60;

function member(list: string): (word: string) => boolean {
  let text: string | undefined;
  let set: Set<string> | undefined;
  let searches = 0;
  const has = (word: string): boolean => {
    text ??= ` ${list.replaceAll("\n", " ")} `;
    return ++searches < SEARCHES
      ? text.includes(` ${word} `)
      : (set ??= new Set(text.split(" "))).has(word);
  };
  return (word) => has(word) || word.length > 2 && word.endsWith("s") && has(word.slice(0, -1));
}

export const isFunctionWord = member(`${FUNCTION} ${FOREIGN}`);
export const isGeneric = member(`${FUNCTION} ${FOREIGN} ${GENERIC}`);
export const isGoingOn = member(GOING_ON);
export const isBorrowed = member(BORROWED);
export const isTechnical = member(TECHNICAL);
