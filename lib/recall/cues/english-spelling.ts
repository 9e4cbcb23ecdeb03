const SHORT_FORMS = new Map(
  `whatd=what did,howd=how did,whered=where did,whend=when did,whyd=why did,whats=what is,wheres=where is,hows=how is,
  weve=we have,ive=i have,youve=you have,u=you,ya=you,ur=your,r=are,wat=what,wht=what,wut=what,wen=when,wich=which,
  dd=did,wer=were,hav=have,b4=before,yday=yesterday,wk=week,wks=weeks,prev=previous,convo=conversation,abt=about,
  convos=conversations,sesh=session,rember=remember,pls=please,plz=please,awhile=a while,cannot=cant,lst=last`
    .split(",")
    .map((pair) => pair.trim().split("=") as [string, string]),
);

/** The words that cues turn on. Two swapped letters are forgiven in all, and a lost or added one in the long ones. */
const CUE_WORDS =
  "what when where which how why did didnt was were have the that last time week remember remind yesterday previous previously session conversation before already decide";
const LONG_WORD = 6;
/** Real words that lie one slip from a cue word. */
const REAL_WORDS = new Set(["decided", "decides", "sessions", "conversations", "reminds", "remembers"]);

const CUE_WORDS_BY_INITIAL = new Map<string, string[]>();
for (const word of CUE_WORDS.split(" "))
  CUE_WORDS_BY_INITIAL.set(word.charAt(0), [...(CUE_WORDS_BY_INITIAL.get(word.charAt(0)) ?? []), word]);

/** Spells out short forms and mends typos in the words that cues turn on. */
export function respellEnglish(sentence: string): string {
  return sentence.replace(/\w+/g, (word) => SHORT_FORMS.get(word) ?? mendTypo(word)).replace(/ {2,}/g, " ");
}

function mendTypo(word: string): string {
  const candidates = CUE_WORDS_BY_INITIAL.get(word.charAt(0));
  if (!candidates || candidates.includes(word) || REAL_WORDS.has(word)) return word;
  return candidates.find((meant) => isSlip(word, meant)) ?? word;
}

function isSlip(typed: string, meant: string): boolean {
  if (Math.abs(typed.length - meant.length) > 1) return false;
  let at = 0;
  while (at < meant.length && typed[at] === meant[at]) at++;
  if (typed[at] === meant[at + 1] && typed[at + 1] === meant[at] && typed.slice(at + 2) === meant.slice(at + 2))
    return true;
  return (
    meant.length >= LONG_WORD && (typed.slice(at) === meant.slice(at + 1) || typed.slice(at + 1) === meant.slice(at))
  );
}
