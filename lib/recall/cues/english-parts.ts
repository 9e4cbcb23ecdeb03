import { anyOf, type Veto, words } from "./language.ts";

export const WH = "(?:what|when|where|which|how|why|who)";
export const WE = "(?:i|we)";
export const ANY_OF_US = "(?:i|we|you|claude)";

/** The start of a clause, after any throat-clearing. */
export const OPENING =
  "(?:^|[,:;(—–] ?|- |\\.\\. ?)(?:(?:so|and|but|ok|okay|hey|hi|hm+|um+|wait|also|btw|claude|please|sorry|quick question|any idea|do you know|i wonder|(?:can|could|would) you) )*";

export const PAST_VERB = anyOf(
  "\\w+[^e ]ed|agreed",
  "did|had|was|were|made|wrote|built|ran|found|got|chose|went|took|came|saw|said|told|gave|left|kept|sent|spent|meant",
  "broke|brought|thought|spoke|threw|began|dug|rewrote|redid|hit|set up|put|split",
);
export const WE_DID = words(
  `${ANY_OF_US} (?:(?:\\w+ly|already|once|both|last|first|ever|have) )?${PAST_VERB}`,
  `(?:did|didnt|was|were|have|had) ${ANY_OF_US}`,
);

const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
export const MONTH = "(?:jan|feb|march|april|may|june|july|aug|sept?|oct|nov|dec)(?:r?uary|ust|tember|ober|ember)?";
const CONVERSATION = "(?:session|conversation|chat|discussion)s?";

export const OTHER_SESSION = words(
  `(?:previous|earlier|prior|past|last|old|older|other|another|different|spring|summer|fall|autumn|winter|recent|yesterdays) (?:claude (?:code )?)?${CONVERSATION}`,
  `${CONVERSATION} (?:ago|back|where|in which|${WE})`,
);

/** Every distant time holds one of these. */
export const TIME_KEYWORDS = [
  "yesterday|yesterdays|previously|recently|lately|last|ago|back|the other|past|previous|earlier|another|different|point",
  "morning|days|week|weeks|weekend|month|months|year|holiday|holidays|vacation|the break|christmas",
  "monday|tuesday|wednesday|thursday|friday|saturday|sunday|jan|feb|aug|sep|sept|oct|nov|dec",
  "january|february|march|april|may|june|july|august|september|october|november|december|01|02|03|04|05|06|07|08|09|10|11|12",
].join("|");

export const DISTANT_TIME = words(
  `yesterdays?|previously|recently|lately|last (?:time|weeks?|weekend|months?|year|night|sprint|quarter|spring|summer|fall|autumn|winter)`,
  `(?:days?|weeks?|months?|years?|sprints?|while|time|sessions?) (?:ago|back)|the other (?:day|week|night)|in the past|back (?:then|when)`,
  `this (?:morning|week|month|year)|earlier today|(?:the|last) (?:past |last )?(?:\\w+ )?(?:days|weeks|months)|at (?:some|one) point|my week|in the (?:spring|summer|fall|autumn|winter)|since the (?:start|beginning) of|(?:in|for|on) (?:another|the other|a different) (?:repo|project)|the weekend`,
  `${WEEKDAY}s?|(?:in|last|since|early|late|mid|around|of|on|from) ${MONTH}|${MONTH} \\d+\\w*|\\d{4}-\\d\\d-\\d\\d`,
  `(?:before|after|over) (?:the |my )?(?:holidays?|vacation|break|christmas)|(?:previous|earlier|past|last|another) ${CONVERSATION}`,
);

export const LOOK_UP = `${OPENING}${anyOf(
  "find|search|look (?:up|for|through|back)|any (?:notes|records?)|pull up|dig (?:up|out)|bring up|show|tell me|list|give me|recap|summari[sz]e|recall|remind me",
  "catch me up|walk me through|(?:i am|im) (?:looking for|trying to find)|i need|i want (?:the|that)|check (?:what|how|if|whether|my|our)",
)}\\b`;

export const THIS_CONVERSATION: Veto = {
  name: "points at the present conversation",
  pattern: words(
    `${ANY_OF_US} (?:have )?just|just now|above|so far|(?:seconds?|sec|moments?|minutes?|mins?) ago`,
    "(?:this|current) (?:session|conversation|chat|diff|turn)|(?:last|previous) (?:message|reply|answer|response|edit|step|turn|run)",
  ),
  except: DISTANT_TIME,
};

export const PRESENT_MISTAKE: Veto = {
  name: "asks about a mistake in the work at hand",
  pattern: words(
    `did ${WE} (?:miss|forget|break|mess|screw|need|get back|(?:do|go|get) (?:\\w+ )?wrong|get (?:this|an?|these|two))`,
    `what did ${WE} (?:tell you|say|ask(?: you)?)(?! about)`,
  ),
  except: DISTANT_TIME,
};

export const NO_SUBJECT: Veto = {
  name: "names nothing beyond the work at hand",
  pattern: `\\bhere\\W*$|\\bthis (?:line|file|function|test)\\b|^did ${WE} \\w+\\W*$|${WH} did ${WE} (?:change|edit|touch|add|get)\\W*$`,
  except: DISTANT_TIME,
};

export const SOFTWARE_SESSION: Veto = {
  name: "means a session of the software being built",
  pattern: `\\b${CONVERSATION} (?:ids?|tokens?|cookies?|data|state|keys?|stor\\w+|list|messages?|objects?)\\b|\\b(?:users?|tmux|ssh|browser|login|logs? (?:in|out)|(?:in|on) the (?:\\w+ )?(?:sidebar|panel|menu|page|screen|ui|header|list))\\b`,
  except: `\\b(?:our|did ${WE})\\b|${CONVERSATION},? (?:where )?${WE}\\b`,
};

export const STATEMENT_OR_ORDER: Veto = {
  name: "is a statement or an order",
  pattern: anyOf(
    words(
      "is|are|isnt|needs?|should|must|will|can|looks|seems|sounds|works|fails|doesnt|has|still|please|can you|lets",
    ),
    `${OPENING}(?:add|make|fix|set|use|run|move|remove|delete|ignore|drop|skip|change|update|write|create|show|list|filter|bump|put|keep|do|get|revert|schedule)\\b`,
  ),
  except: `\\b(?:where|what) (?:is|was) (?:it|that)\\W*$|\\bdid ${WE}\\b`,
};

export const RUNNING_NOW: Veto = {
  name: "means something that is running now",
  pattern: words(
    "(?:with|on|of) (?:that|it)\\W*$|(?:with|on|of) this|right now",
    "(?:the|my|our) (?:build|ci|job|pods?|server|service|container|request|response|tests?|run|pipeline|repo|branch|review|download)(?=\\W*$| going)",
  ),
};

export const TROUBLE_NOW: Veto = {
  name: "reports trouble that is present",
  pattern: ",.*\\b(?:now|why did (?:it|the|this)|what (?:happened|went wrong))\\b|\\b(?:and|but) (?:now|today)\\b",
  except: words(`(?:did|didnt) ${WE}`),
};

export const NOT_OWN_WORK: Veto = {
  name: "is about data, the world or a failure rather than own work",
  pattern: words("how (?:many|much)|users|customers|orders|rows|sales|query|files|fail(?:ed)?|crash(?:ed)?|released?"),
};

export const DESCRIBES_A_FEATURE: Veto = {
  name: "describes something to build or to keep in mind",
  pattern: `\\b(?:(?:questions?|prompts?|queries|things) (?:like|such as)|users? (?:asks?|says?|types?)|that shows?):? ${WH}\\b|\\bremember (?:to|this:)|\\bremind me to\\b`,
};
