import { several } from './counts.ts';
import type { OwnWords } from './own-words.ts';
import type { SpeechWords } from './speech-words.ts';
import type { Language } from './types.ts';

const OFFER = '(would you like|do you want|want|do you need|need|shall i|should i|can i)';
const DECISION =
  '(approval|confirmation|input|decision|decisions|go|ok|okay|sign off|signoff|answer|answers|reply|response|call|direction|guidance|permission|green light|choice|pick|word|nod|say so|consent|verdict|selection|authorization|preference|feedback|thumbs up)';
const TELL = '(tell me|let me know|lmk)';
const FOR_USER =
  "(waiting for|waiting on|awaiting) (the|) (user|user's|human) (to|input|approval|confirmation|response|decision|reply)";
/** Where an imperative can begin. */
const DO = '(^|please|just|then|and|now|so|or|kindly)';

export const en: Language = {
  code: 'en',
  spaced: true,
  abbreviations: ['vs', 'cf', 'approx', 'incl', 'esp', 'resp', 'mr', 'mrs', 'dr', 'fig'],
  phrases: () => ({
    cues: (
      "you your you'd you're you've you'll me us please kindly lmk should shall ok okay alright waiting awaiting " +
      'need needs say reply answer type confirm paste share send provide drop pick choose toggle switch select approve give ' +
      "report proceed continue can't cannot question questions free hesitate background looks sounds anything " +
      'blocked stuck unable access permission permissions credentials suits acceptable sense tell ahead hear ' +
      "describe needed required couldn't arrive through cut yours"
    ).split(' '),

    blockers: [
      `(waiting|wait|blocked|holding|paused|pausing|standing by|holding off|stopping) (here|now|) (for|on|until|pending) your (explicit|final|) ${DECISION}`,
      '(waiting|blocked) (for|on) you$',
      'waiting (for|on) you to',
      `awaiting (your|user) (explicit|final|) (${DECISION.slice(1, -1)}|review|thoughts)`,
      '^^(any|anything|is there anything|are there any) ... before (i|we)',
      `${TELL} (if|whether) ... (me to|should|can|may|ok to|okay to|ready to) (proceed|go ahead)`,
      "^^if you (approve|confirm|agree|give the go ahead|give the word) ... (i'll|i will)",
      `if you (can|could) (provide|share|paste|send|tell|confirm|give|point)`,
      `^^if (this|that|the plan|it|everything|the approach) (all|) (looks|sounds) (good|right|ok|okay) ... (i'll|i will|say|confirm|tell me|let me know)`,
      '^^before (i|we) ... (would you|do you|should i|can you|could you)',
      `^^(please|just|) ${TELL} (which|whether|your preference|your choice)`,
      `^^(please|just|) ${TELL} how (you'd|you would|you) (like|want|prefer) (me|) to (proceed|handle)`,
      `^^${OFFER} ... or (shall i|should i|should we|shall we|proceed|go ahead|move on|is this|is that)`,
      `${TELL} (if|whether) ... before (i|we)`,
      `${TELL} (if|whether) (you approve|you agree|you're ok with|you're happy with|you're good with|you're okay with|you're on board)`,
      `${TELL} if ... (looks|sounds) (good|right|ok|okay)`,
      `(i'm|i am|we're) (still|now|currently|) ${FOR_USER}`,
      `^^(still|now|currently|) ${FOR_USER}`,
      `${TELL} (if|whether) (i should|we should|to go ahead|to proceed)`,
      `${TELL} if (you'd|you would|you) (prefer|rather|want to go with|like to go with) ... or`,
      "(i'll|i will|i can|we can) ... (whenever|as soon as|once|when) you (give|say) (me|) (the go|the green light|the ok|the okay|the word|the nod|the signal|the thumbs up|go)",
      `${TELL} if (this|that|the) (plan|approach|design|direction|) (works|is ok|is okay|is right) ... (i'll|i will)`,
      "^(otherwise|or) (just|) (say|reply) (go|yes|_) and (i'll|i will)",
      `^just ${TELL} (which|your preference|your pick)$`,
      '^^if you (want|would like) me to (go ahead|proceed|continue|start) ... (reply|say|type|confirm)',
      `${TELL} if (you meant|you mean|it's the) ... or`,
      '^^i can ... but i (still|first|) need (you to|your)',
    ],

    closers: [
      '^^(is there|do you need|do you want|need|want|would you like|can i help with|can i do|) (anything|something) (else|more|further)$$',
      "^^(is there|do you need|need|would you like|can i help with|can i help you with|) (anything|something) (else|more|further) (you|you'd|i|to|that|on|with|for|about|in|regarding|needed|today|specific)",
      '^^is there (anything|something|any) ... (help|assist|explain|clarify|elaborate|know|explore|discuss)',
      "^^is there (anything|something) (specific|in particular|particular|you'd like|you would like|you want)",
      '^^(are there|is there|do you have|) any (other|more|further|additional) (questions|changes|issues|tasks|adjustments|improvements|features|aspect*|area*|help|part*|thing*|tweaks|modifications|requests)',
      '^^(do you have|have|) (any|) (other|more|further|) questions$',
      '^^do you have any questions',
      `^^${OFFER} (me to|) (make|add|do) any (other|more|further|additional|specific|) (changes|adjustments|modifications|improvements|tweaks|refinements|clarifications|features|commands|enhancements|edits|additions|updates)`,
      `^^${OFFER} (me to|to|) (explain|elaborate|clarify|expand|go|know|get|provide|dive|walk|learn|hear|see) ... (any|anything) (specific|particular|part|parts|aspect|aspects|other|else|of this|of these in|further|in more)`,
      `^^${OFFER} (me to|to|) (explain|elaborate on|clarify) (any|anything)`,
      `^^${OFFER} (me to|) (help|help you|assist|assistance) with (anything|something) else`,
      `^^${OFFER} (me to|) (do|change|adjust|add|check|fix|look at|tweak) anything (else|more|further)$$`,
      `^^${OFFER} (any|) (further|additional|other) (help|assistance|changes|adjustments|clarification)`,
      '(how|what) (else|) (can|may) i (help|assist|do for you)',
      '^^what else',
      "^^(so|ok|okay|) (what's|what is|what) next$$",
      '(what|how) (would|do) you (like|want) (me|) to (work on|tackle|build|focus on|help with|help you with|explore)( next| today| now|)$$',
      'what (would|do) you (like|want) (me|) to (do|work on) (next|today)$$',
      'what (are we|shall we|should we|should i) (working on|building|work on|do|tackle) (next|today)$$',
      'what (would you like|do you need) help with',
      "what's on your mind",
      '^^(does|did) (that|this) (help|answer your question|clarify|clear)',
      '^^(hope that helps|how are you|how about you)',
      `${TELL} (if|should|in case|whenever) (you|you'd|you're|you've|there|there's|anything|any|something|further|more|i missed|i've missed)`,
      `${TELL} (what|how) (else|i can)`,
      `${TELL} what ... (next|work on)$`,
      `${TELL} (how it goes|your next)`,
      '(feel free|hesitate) to',
      `(if|should) you ... ${TELL}$`,
      `^^${OFFER} (me to|) (help|help you|help with|help you with|assist with) any (specific|other|particular)`,
      `^^${OFFER} (more|any more|further|additional) (detail|details|information|explanation|examples)`,
      '^^(can i|may i) (help|assist) (you|) (with anything|further)',
      '^^(will|would) that be all',
      '^^(need|want) anything$$',
      `${TELL} when you (need|have) (anything|more|any|something)`,
      'ping me if',
    ],

    rhetorical: [
      '^^(so|and|but|) the (result|catch|fix|problem|cause|reason|culprit|answer|upshot|verdict|good news|bad news|kicker|difference|root cause)$$',
      '^^(why|why not|how so|guess what|who knows|who knew|what could go wrong|sound familiar)$$',
      '^(ask yourself|you might ask|you might wonder|you may wonder|you may be wondering|you might be wondering|you asked|you were asking)',
      '^^(q|faq|example|for example question)$',
      '^^(neat|cool|nice|easy|simple) (right|huh|eh)$$',
      '^^(so|and|but|) (which|when|what|why|how|where) ... should (you|one)',
    ],

    softOffers: [
      '^^(if|should you|in case|otherwise|whenever|next time|in future|in the future)',
      'if you (ever|) (want|like|need|prefer|wish|still|see|hit|run into|encounter|notice)',
      "if (you'd|you would) (like|rather|prefer)",
      "if (it|that|this|anything|the|they) ... (still|fails|persist*|breaks|again|doesn't)",
      "(no need|don't need|do not need|won't need|not need|no longer need|nothing needed|without needing|never need|nothing i need)",
      '^^(i can|i could|we can|we could|happy to|i can also)',
      '(you|user|users) (asked|said|told|wanted|mentioned|chose|confirmed)',
      'if (any|anything|something|there are any)',
      "(from now on|going forward|whenever you want|whenever you like|you'll be asked|you'll be prompted|it will ask)",
      '^please (note|be aware|keep in mind|bear in mind)',
      '(^to|_ to) (trigger|invoke|activate)',
      "(i need|i'm stuck with) (the|a|an) ... so i (moved|wrote|added|used|switched|replaced|made|installed|pinned)",
    ],

    machineWaits: [
      '^(still|now|just|) waiting (for|on)',
      "(i'll|will) (report|check back|let you know|update you|be notified)",
      'in the background',
      '(blocked|stuck) (on|until|behind) (the|) (ci|build|pipeline|deploy|deployment|agent|subagent|tests|test run)',
    ],

    questions: [
      '(^|or|and|so|do you|you|also) (still|also|) want (me|us) to',
      '(^|or|and|so|also) would you (like|prefer|rather|want|mind)',
      '(^|or|and|so|also|but) (should|shall) i',
      '^shall we',
      '(^|or) do you (want|prefer|approve|agree)',
      '^(can|could) you (please|)',
      '^(what|which|how|where) ... (would|do) you (like|prefer|want|think)',
      '^(ok|okay|alright) (if i|for me to)',
    ],

    markedQuestions: [
      '(^|or|and|so|also|but) (do|did|are|were|have|can|could|will|would) you',
      '(^|or|and|so|also|but) (should|can|may|do) (i|we) (go|proceed|continue|start|commit|push|keep|use|add|want|also|have your|just|run|make|delete|remove|merge)',
      '(^|or) should we',
      '(^|and|so) (what|which|how|where|when|who) ... (would you|do you|are you|did you|should i|shall i|should we|shall we)',
      '^(which|what) (one|option|approach|direction|of these|of those|way)',
      "^(what's|what is|what are) your",
      '^(does|do) (this|that|these|those|it|the) ... (look|sound|work|match|seem|capture|align|fit|make sense|feel)',
      '^(is|are) (this|that|these|it) (ok|okay|what you|acceptable|alright|correct|right|intended|intentional|expected)',
      '^^(is|was) (this|that|it) ... or (is|was|did|does|do|should|are)',
      '^(ready|ok|okay|good) (to|for me)',
      '^^(want|mind if|prefer|proceed|approve|sound good|sounds good|look good|any objection*|any preference*)',
    ],

    requests: [
      `${DO} ${TELL} (which|what|how|where|when|once|whether|your|the|who|and|so|yes|one|either|to|a|an|another|about|more|exactly|back)`,
      `(you|to) ${TELL} (which|whether|what|where|how)`,
      `${DO} ${TELL} if (that|this|it|these) (works|looks|sounds|matches|fixes|is ok|is right)`,
      "^(once|when|after) (you|you've|you're|that's|it's|done) ... (tell me|let me know|ping me|say|reply)",
      `${DO} ping me (when|once)`,
      `${DO} (say|give) (me|) (the|a) (word|go|green light|ok|okay|nod|thumbs up|yes)`,
      `${DO} (say|reply|respond|type|answer|confirm) ... (and|then) (i'll|i will|i can|we'll)`,
      `${DO} (say|type) (_|go|yes) (to|when|once) (proceed|continue|confirm|approve|accept|ready|you're|start|done)`,
      '(please|kindly) (provide|share|paste|send|confirm|clarify|specify|choose|select|pick|decide|approve|advise|tell|attach|upload|answer|describe|indicate|reply|respond|give|point|grant|rerun|re run|log in|sign in|authenticate|authorize)',
      '^please (run|save|reload|restart|enable|install|set|add|create|update|log|sign|connect|unlock|click|enter) ... (so i|so that i|before i|then i|for me)',
      '^^please (save|unlock|reconnect|connect|enable|enter)',
      'please review ... (approve|confirm|let me know|before)',
      "^(paste|share|send|provide|drop|pick|choose|approve|confirm|point me|give me) ... (and|then|so) (i'll|i will|i can|we'll|we can)",
      `${DO} (send|give|point|show) me`,
      '^(pick|choose|select) (one|an option|a number|which|your)$',
      `(i|we|i'll|i'd|i will) (still|just|do|first|only|also|now|) (need|require|want|like) your (explicit|) (${DECISION.slice(1, -1)}|help)`,
      `(^|this|that|it) (still|) (needs|need|requires) your (explicit|) ${DECISION}`,
      "(i|i'll|i will|i'd) (still|just|first|do|now|) need you to",
      "(i|i'll) (still|just|first|) need ... from you",
      'i (still|just|first|) need (to know|some clarification|clarification|more information|more detail|more details|a decision)',
      "(holding|waiting|wait|paused|hold off|hold) ... (until you|until you've|until i hear)",
      "(once|after|as soon as|when) you (confirm|approve|decide|choose|pick|answer|reply|sign off|give|provide|share|send|paste) ... (i'll|i will|i can|we can|we'll)",
      "(i'll|i will|i can) ... (once|after|as soon as|when) you (confirm|approve|decide|choose|pick|answer|reply|sign off|give|provide|share|send|say)",
      '(on|upon|pending) your (go|green light|approval|confirmation|word|signal|ok|sign off|say so)',
      "(^|i'm|i am) ready ... (when|whenever) you are$",
      "(^|it's|that's|is) your (call|move|turn|decision)$",
      '^(over|up) to you$',
      '(question|questions|decision|decisions) for you$',
      '(question|questions) before (i|we)',
      '(and|then) (ask me to|tell me|ping me|show me|send me|get back to me)',
      '(^|please|just) reply (with|yes|y|_|here|go)',
      '^^(please|just|) answer (these|the following|yes)',
      '^^(just|) (paste|share) (the|your|that|it|its|what) ... (output|error|errors|log|logs|trace|traceback|message|screenshot|here)',
      '(^|and|then) paste (the|its|that|what|any|it) ... (output|error|errors|logs|result|results|rows|response|trace|here|back)$',
      '(and|then) share (the|its|what) ... (output|errors|logs|results|you see|you get)$',
      "(can't|cannot|unable to|won't|will not) (proceed|continue|go on|go further|move forward) (until you|without your|unless you)",
      '^^(awaiting|waiting for|waiting on) (approval|confirmation|go ahead|a decision|instructions)$$',
      "to (proceed|continue) (i|i'll) (still|just|) need",
      "^(i need|i'll need) (the|a|an|your|one|two|some) ... (to proceed|to continue|before i can)",
      "(you'll|you will|you) need to ... (before i can|then i can|so i can|and i'll|then i'll)",
      "^^(once|after|when) (you've|you have|you're) ... (i'll|i will) (continue|proceed|resume|pick|retry|rerun|re run|finish|verify)",
      "please (run|try|test|restart|check|verify) ... (so i can|so we can|and i'll|then i'll|and provide|and share|and confirm)",
      'ready (for|to ... on) your (approval|go|decision|sign off|confirmation)',
      "(i'll|i will|stop here and) (wait|hold|pause|stop) (here|) for your",
      `(and|then) ${TELL}$$`,
      '(^|please) (toggle|switch) (me|) to (act|agent|code|edit) mode',
      '^^(approve|confirm) ... to (continue|proceed|get started|start|begin)$',
      '(when|whenever|once|after|as soon as|the moment) you (give|say) (me|) (the go|the green light|the ok|the okay|the word|the nod|the signal|the thumbs up|go|so)',
      `^^(just|still|only) need your ${DECISION}`,
      '^^(please|just|) (type|say|reply|answer) _ ... or (describe|tell|list|say|type|reply|report|let me know|give|provide|suggest)',
      "^(i'm|i am) (still|now|currently|completely|) (blocked|stuck)",
      "(i|we) (can't|cannot) (proceed|continue|go on|go further|go any further|move forward|get any further)",
      "(i'm|i am) unable to (proceed|continue)",
      "(^you|you'll|you will|you'd|so you) (need|have) to (run|do|execute|push|merge|approve|apply|start|log|sign|enter|click|trigger) ... (yourself|for me|on your end|on your side)",
      '^please (re|) (run|do|execute|create|push|add|set|start|apply) ... (yourself|for me|in your terminal|in your own terminal)',
      '(needs|need|requires) you to ... (first|before i|so i)',
      'please (run _|run login|re authenticate|login)$$',
      "^(i|i'll|i'd) (still|just|first|only|also|) need (the|your|permission|two things|one thing|one more|one detail|one decision|access|a bit more|more context)",
      '(need|needs|blocked on|waiting on|waiting for) (a|an|one|the) ... from you',
      '^^(holding|pausing|paused|stopping|stopped|standing by|parked) (here|) (for|pending) your',
      '(once|when|as soon as) i (have|get|hear) (your|back from you|from you)',
      '^(your pick|your choice|with your approval|with your ok|with your go ahead)$',
      '(^|and|then|please|just) (say|reply) _',
      '^^(please|just|) reply ... (to|for) ... or',
      "(i'll|i will) wait (for the go ahead|to hear from you|to hear which you|to hear what you|to hear how you|for you|until you)",
      "(nothing|i can't|i cannot|i won't) ... until you (approve|confirm|decide|choose|say|sign off)",
      'i (need to|want to|have to) (confirm|check|hear) ... (with you|from you)',
      "^ready for your review ... (i'll|i will)",
      `(i can't|i cannot|i won't) ... without your ${DECISION}`,
      "^^(to|in order to|before i|for that|for this) ... (i|i'll) (still|just|first|) need (the|a|an|some|your|more)",
      '^^(decision|input) (needed|required)$',
      'only you can (answer|decide|tell|say|make|confirm)',
      "(i'll|i will) leave (the|that|this) (choice|decision|call) (up|) to you",
      '^^(please|just|) (pick|choose|select) (1|option|between) ... (or|and)',
      'go ahead and (paste|send|share|describe|provide)',
      '^(just|) (say when|confirm)$$',
      `^^(once|when|after|as soon as) ... ${TELL}$$`,
      "^^(i'm|i am|) ready to (proceed|start|begin|continue|implement) ... (once|when|after|as soon as) (you|you've|you're)",
      "^(just|please|) (type|reply|say|answer) (with|) (yes|y|ok|okay|go|go ahead|confirm|proceed|continue|approve|approved|delete) (to|if|when|once|and|or) (go|proceed|continue|confirm|approve|start|apply|run|delete|remove|have me|i|i'll|no|you're|you want me|name|tell)",
      "(has to be|needs to be|must be|should be|really is|is really|that one's|this one's|that's really) your (call|decision|choice)$",
      "(decision|call|choice) (for you to make|only you can make|you need to make|you'll have to make|has to come from you)$",
      '(decision|call) (is|has to be|must be) yours$',
      '^(over|back|handing this over|handing this back|handing over) to you (to|for)',
      "^(without|until) ... i (can't|cannot) (make progress|make any progress|finish|go ahead|move on|get further)",
    ],

    leadIns: [
      '^^(so|but|and|now|) (why|how come|what if|what about|what happens|what happened|what changed|what went|what does|what did|what was|what caused|how does|how did|how do i|how is|where does)',
      '^^(so|but|and|) (the|my|our)',
      "^^(so|but|and|) (what's|what is) (going on|happening|the catch|the difference|left|new|wrong)",
      '^^(wait|hmm|but wait)',
      '^^(does|will|did|can) (it|that) (really|actually|) (scale|matter|work|help|hold)$$',
    ],

    questionLists: [
      '^^(a few|a couple of|a couple|some|two|three|four|quick|my|) (quick|clarifying|key|remaining|) questions$',
      '(to clarify|to confirm|to decide|need to know|need to understand|help me understand|clarifying questions)',
      '(questions|decisions) (for you|before|first|i have|needed|i need)',
    ],

    recommendations: [
      '^^(if so|if not|if yes|otherwise|either way)',
      "^^(i need|i'll need|i can't|i couldn't|i don't know|once i)",
      '^^(this determines|that determines|this decides|that decides|that will tell|that tells me|this affects|that affects|the answer determines|knowing)',
    ],

    answers: [
      "^^(because|nope|yep|not really|not quite|not necessarily|turns out|it turns out|short answer|the answer|that's because|it's because|simple|absolutely|probably not|it depends)",
      '^^(yes|no|probably|mostly|sort of|kind of|well)$',
      '^^let me (check|look|see|verify|find|investigate|test|try|trace|read|search|think|confirm|examine)',
      "^^(let's|i'll) (check|see|find out|look)",
      '^^(i checked|i looked|checking|it does|it is|it did|it was)$',
      '^^(barely|hardly|slightly|somewhat|marginally|a little|a bit|not much|not at all|not anymore|not yet|not here|not noticeably|never|rarely|almost|only slightly|in short|nothing|none)$',
    ],

    withdrawals: [
      '^(never mind|nevermind|scratch that|ignore that|disregard that)',
      '^^(actually|) i (went ahead|have gone ahead|just went ahead)',
      '^^(actually|on second thought) ... (i did|i found|already|no need)',
      "^^(i'll|i will) (assume|just go ahead)",
    ],

    promises: [
      "(i'll|i will|so i can|then i can|before i can|so that i can|we'll continue|we'll proceed|we'll move|we'll go|we'll take|we'll see|we can proceed|we can continue|we can move|we can start)",
    ],

    sequels: [
      '^^(then|after that|afterwards|with that|with those|with the answers|from there|once you|once i know|once i have|once done|once that)',
    ],

    steps: [
      "(^|please|go ahead and|you need to|you'll need to|you have to|you'll have to) (run|rerun|re run|generate|describe|share|attach|reproduce|press|tap|unplug|log|sign|add|set|export|enable|grant|approve|allow|install|start|restart|unlock|connect|reconnect|plug|save|create|merge|push|open|click|paste|send|upload|drop|put|switch|accept|complete|finish|enter|copy|fill|pick|choose|select|review|resolve|refresh|reload) (the|a|an|it|that|this|them|your|_|in|into|those|these|one|again|back|on)",
      '^(restart|start|install|enable|unlock|launch|click|grant|authenticate|approve|connect)',
      '^please',
      "(you'll have to|you will have to|you'll need to|you will need to)",
    ],

    obstacles: [
      "i (can't|cannot) (run it|run that|run this|run sudo|run interactive|run commands|do|access|reach|push|log|open|create|install|enter|authenticate|write|complete|start|approve|merge|set)",
      "i (don't|do not) have (the|) (access|permission|permissions|credentials|write access)",
      "(message|screenshot|image|attachment|paste) ... (didn't come through|did not come through|didn't arrive|been cut off|got cut off)",
      "i (couldn't|was unable to) (push|commit|authenticate|log in|continue)",
      "i (couldn't|can't|cannot|was unable to|am unable to) ... myself$",
    ],

    assents: [
      'if (that|this|it|the plan|all that|everything) (works for you|suits you|is ok|is okay|is acceptable|makes sense|matches what you)',
      "(if|assuming) (you're|you are) (ok|okay|happy|good|fine|on board|comfortable)",
      "^^(once|after|when|as soon as) (you've|you have) (done|added|set|run|logged|saved|created|merged|approved|installed|enabled|restarted|confirmed|reviewed)",
    ],

    preferences: [
      "(i'd|i would|i) (suggest|recommend|pick|go with|lean|vote|prefer|favour|favor|choose|start with|default to)",
      "(my recommendation|my pick|my vote|my suggestion|i'm leaning|recommended)",
    ],

    dissents: ["(if|unless) (you|you'd|you would) (rather|prefer)"],

    addresses: ['(you|want me)'],

    alternatives: ['or'],

    stakes: ['before (i|we|moving|proceeding|starting|continuing|merging|committing)'],

    trials: [
      '(^|please|just|go ahead and) (try|test|check|look|take a look|have a look|give it|rebuild|retry|reproduce|verify|play|watch|visit|go to|read|repeat)',
    ],

    reportBacks: [
      '(and|then) (tell me|let me know|report back|report the result|report what|paste what|send me|send over|share what|confirm that|confirm whether|come back and|ping me)',
    ],

    contingencies: [
      "(if|should|whenever|in case) (you|you'd|you're|there|there's|any|anything|something|further|more|the issue|the problem|the error|problems|issues|it still|it doesn't|it breaks|it fails|that's not|needed)",
      'how it goes',
    ],

    lookouts: [
      "(i'm|i am) (now|) (watching|tailing|monitoring) (the|for)",
      '(this|that|logs|log|output|result) (will|should) (tell|show) (us|me)',
      "^^(i'll|i will) wait$$",
    ],

    denials: [
      "(i was|i had been|i'd been) (still|) (waiting|blocked) (on|for) (you|your)",
      "(nothing|nothing is|nothing's|nothing else is|none are|not|no longer|always) (waiting|wait|blocked) (on|for) (you|your)",
      "^^(got it|understood|noted) ... (i won't|i'll never|i'll always) ... your",
    ],

    stepShapes: ["^^* (the|a|an|it|that|them|your|up|out|off|me|_) ... (and|then) (i'll|i will)"],

    statements: [
      "^^(*ed|*ing|*ly|*'s|i|we|and|but|so|now|next|first|then|once|when|after|while|as|if|for|with|in|on|at|that|both|all|only|just|not|yes|no|ok|okay|thanks|sorry|ran|sent|wrote|made|found|got|took|kept|left|built|did|put|set|cut|give|let|meanwhile|overall|today|tomorrow|however|otherwise|also|still|here|there|since|because)",
      "(is|are|was|were) ... (and|then) (i'll|i will)",
    ],

    consents: [
      "(until|till|once|when|after|as soon as|the moment) (you|you've|you have) (explicitly|) (sign off|signed off|approve|approved|confirm|confirmed|agree|agreed|decide|decided|ok|okay|okayed|greenlight|green light|weigh in|weighed in|say so|say go|say yes|tell me|told me|give the|given the|give me|get back to me|give it the|give a|give an|give your)",
      "(without|until|till|pending|awaiting) (i get|i have|i've got|) your (explicit|express|final|written|clear|) (approval|confirmation|decision|go|ok|okay|sign off|signoff|permission|green light|word|nod|say so|consent|blessing|thumbs up|yes|authorization)",
      '(without|until|till|once|as soon as) ... (go ahead|ok|yes|green light|sign off|approval|confirmation|word|hear|hearing|hear back) from you',
      "(after|once|when|as soon as) (you've|you have|you) (done|do) (that|so|this|it)",
    ],

    holds: [
      "(i won't|i will not|i'm not|i am not|i'd rather not|i don't want to|i haven't|i have not|i can't|i cannot|i'm leaving|i'm keeping|i'm holding|i'm waiting|i'm pausing|i'm stopping|i've paused|i've stopped|i'm ready|i am ready)",
      "^(ready to|holding|pausing|paused|stopping|standing by|not touching|not going|not merging|not pushing|not running|leaving it|won't|will)",
      '(^nothing|it|that|this|everything|the rest) (stays|stays put|is on hold|is paused|is parked|will go out|will run|will happen|will be run|will be deleted|will be merged|will be changed)',
    ],

    waits: [
      "(^|i'm|i am|we're|i'll be) (still|now|just|) (waiting|paused|pausing|parked|blocked|holding|stopping|stalled|standing by) (here|there|now|at *|at * *|at * * *|) (for|on|until|till|pending)",
      "(^|i'm|i am|we're) (still|now|just|) awaiting",
      '(is|are|remains|stays) (still|now|) (on hold|suspended|parked|paused|blocked|stalled|held) (pending|until|awaiting)',
      'on hold for',
      "(i|we|i'll|i'm|i am) (still|just|only|also|first|really|do|) (need|require|lack|missing|await)",
      '(hinges|depends|waits) on ... from you',
    ],

    yours: ['from you'],

    possessives: ['your'],

    gates: ["(once|after|as soon as|the moment) (you|you've)"],

    replies: [
      '(^|please|and|then|just) (message|text|notify|nudge|update) me (when|once|after|as soon as|with)',
      '(^|please|and|then|just) (attach|paste|upload|post|drop|send|share|copy|put) ... (here|in this chat|in the chat|in your reply|to me|my way)',
      '^^(please|just|then|) (reply|respond|answer) with',
      '(^|please|and|then) (write back|report back|get back to me|give me a shout|give me a heads up)$',
    ],

    exemptions: [
      '(your|for|on) (*|) (build|builds|ci|pipeline|tests|suite|job|jobs|deploy|deployment|run|workflow|server|script|container|cluster|migration|machine|branch|linter|bot)$',
      '(for|on) (ci|tests|builds|checks|jobs) (on|for|in|from|of) your',
      'your ... to (finish|complete|start|boot|load|build|pass|come up|propagate|sync)',
      "(nothing|anything|if|unless|whenever|in case|need to|needed|you need|you want|you ask|here is|here's|here are)",
    ],

    grants: ['(with|on|upon) your (approval|ok|go ahead|go|confirmation|word|sign off|green light)'],

    deeds: [
      "(i|i've|i have|we) *(bed|ced|ded|ged|hed|ied|ked|led|med|ned|ped|red|sed|ted|ued|ved|wed|xed|yed|zed)",
      "(i|i've|i have|we) (wrote|written|ran|made|put|sent|built|took|did)",
    ],

    samples: ['(sample|samples|examples|excerpt|quiz|faq|survey|questionnaire|interview questions|flashcards)'],

    habits: [
      '(from now on|going forward|in future|in the future|next time|always|never|ever|anymore|no longer|any further changes|again without)',
      "(if you want|if you like|if you'd like|if needed|if you need)",
    ],

    needs: [
      "(i|i'll|i will|i'd|i would) (still|just|only|also|first|do|) (need|require|lack) (the following|these|a few things|a few details|two things|three things|some details|to know|)$$",
      "^(still needed from you|needed from you|what i'm missing|i'm missing|i'm still missing|i am missing|i am still missing)",
    ],

    unknowns: [
      "(ambiguous|unclear|undecided|unanswered|unspecified|underspecified|not sure|unsure|open questions|open points|doesn't say|does not say|can't tell|couldn't tell|don't know|to guess|rather not guess)",
      "(on the answer|on the answers|on those answers|your answers|those answers|are answered|are settled|haven't started|haven't written|held off|holding off|yet|paused|on hold)",
    ],

    observations: [
      '^^(so|and|) (what|how) ... (show|shows|say|says|print|prints|return|report|output|display|look like|you run|you open|you click|you try)',
    ],

    details: [
      '^^(please|ideally|especially|in particular|) (any|whether|include|including|the exact|the full|the complete|the last|the first|exact|full|a screenshot)',
    ],

    completions: [
      '^(all|all is|and|now|) (done|finished|complete|completed|fixed|shipped|deployed|merged)( now| here| successfully|)$',
      "(is|are|it's|that's|everything's|i'm|we're|has been|have been) (now|all|fully|successfully|) (done|finished|complete|completed|fixed|resolved|implemented|shipped|deployed|merged)",
      '^^(task|work|job|implementation|migration|refactor|refactoring|setup|fix|changes|build|deployment|sync|update|cleanup|review) (done|finished|complete|completed)$',
      "(^|i|i've|i have|we've) (successfully|now|) (finished|completed|fixed|implemented|shipped|deployed|merged) (the|all|it|everything|your|both)",
      "(^|you're|you are|it's|we're|is) all set",
      "^(that's|that is) (it|all|everything)$",
      'committed and pushed',
      '^^(committed|pushed) (successfully|as|to)',
      "(i|i've|i have|has been|have been) successfully",
      "(here's|here is) (a summary of|) what (was|i|i've|has been) (done|did|changed)",
      '^(all|all the|the) ... (tests|checks) (now|) (pass|passed|are passing|are green)',
      '^(everything|it) (now|) (works|is working)',
      'nothing (is|) (else|more|left|further) (to do|is needed|needed)',
    ],

    provisos: ['(once|when|after|until|before|if|unless|whether|as soon as)', '(but|except|apart from|so far|only)'],

    unfinished: [
      "(not|isn't|aren't|haven't|hasn't|nothing is|almost|nearly|partly|half) (yet|quite|all|been|fully|) (done|finished|complete|completed|fixed)",
      '(still|) (remains|remain) to be',
      "(is|are|i'm|am) (still|now|) (blocked|stuck|on hold|pending)",
      'still (needs|need|fails|fail|failing|missing)',
    ],
  }),
};

const SMALL_COUNTS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

export const enWords: OwnWords = {
  code: 'en',
  marks: { stop: '.', comma: ', ', gap: ' ' },
  headings: {
    seconds: (count) => `${count}-second reminder`,
    minutes: (count) => `${count}-minute reminder`,
    hours: (count) => `${count}-hour reminder`,
    welcome: 'Welcome back',
  },
  colours: { red: 'red', green: 'green', blue: 'blue', orange: 'orange', purple: 'purple', yellow: 'yellow' },
  frame: {
    hey: 'Hey {person}',
    heyAnyone: 'Hey',
    welcome: 'Welcome back, {person}.',
    here: '{hey}, back over here on the {name} session{where}{which}.',
    hereUnnamed: '{hey}, back over here{where}{which}.',
    waiting: (count, standsAlone) =>
      `${several(count, ['session is', 'sessions are'], standsAlone ? SMALL_COUNTS : [])} waiting`,
    session: 'The {name} session{where}{which}.',
    sessionUnnamed: 'A session{where}{which}.',
    note: 'A note{where}:',
    where: ' on {machine}',
    elsewhere: ' on another machine',
    which: ', the {colour} one',
    question: 'It has a question.',
  },
  needs: {
    who: { session: 'It', subagent: 'A subagent', teammate: 'The teammate {name}', someTeammate: 'A teammate' },
    sentences: {
      run: '{who} wants to run {what}.',
      edit: '{who} wants to edit {what}.',
      write: '{who} wants to write {what}.',
      read: '{who} wants to read {what}.',
      fetch: '{who} wants to fetch a page from {what}.',
      connect: '{who} wants to connect to {what}.',
      use: '{who} wants to use {what}.',
      permissionFor: '{who} needs permission for {what}.',
      networkFor: '{who} needs network access to {what}.',
      search: '{who} wants to search the web.',
      plan: '{who} has a plan for you to review.',
      question: '{who} has a question for you.',
      form: '{who} has a form for you to fill in.',
      link: 'An MCP server wants you to open a link.',
      permission: '{who} needs your permission.',
      input: '{who} needs your input.',
      network: 'A command in the sandbox wants to use the network.',
    },
    unnamed: { command: 'a command', file: 'a file', web: 'the web', network: 'the network', tool: 'a tool' },
    piped: '{what} piped into {shell}',
    toolOf: '{what} from {server}',
    andMore: '{what} and more',
    andFiles: (count) => `{what} and ${several(count, ['more file', 'more files'])}`,
    or: ' or ',
    moreQuestions: (count) => `And ${several(count, ['more question', 'more questions'])}.`,
    stopped: '{who} stopped on {cause}.',
    causes: {
      unknown: 'an error',
      promptTooLong: 'a prompt that is too long',
      fullContext: 'a full context window',
      tooLarge: 'a request that is too large',
      outputLimit: 'its output limit',
      rateLimit: 'a rate limit',
      usageLimit: 'a usage limit',
      budget: 'its budget limit',
      billing: 'a billing error',
      signIn: 'a sign-in error',
      account: 'a problem with your account',
      model: 'a model that is not available',
      server: 'a server error',
      connection: 'a lost connection',
      refused: 'a refused request',
      sandbox: 'a sandbox error',
    },
  },
  screen: {
    labels: {
      input: 'Needs your input',
      permission: 'Needs your permission',
      failure: 'Turn failed',
      finished: 'Finished',
      notDelivered: 'Not delivered',
      replyQueued: 'Reply queued',
    },
    buttons: { approve: 'Approve', reply: 'Reply', replyField: 'Your reply', jump: 'Jump', close: 'Close' },
    phone: { allow: 'Allow', deny: 'Deny', delivered: 'Delivered', unconfirmed: 'Not confirmed', tooLate: 'Too late' },
    place: 'In {folder} (project {project})',
    linkDown: 'The link to {link} is down',
    waited: {
      seconds: (count) => `Waiting for ${several(count, ['second', 'seconds'])}.`,
      minutes: (count) => `Waiting for ${several(count, ['minute', 'minutes'])}.`,
    },
  },
};

export const enSpeech: SpeechWords = {
  fillers: { link: 'a link', hash: 'a hash', secret: 'a secret', longName: 'a long name', andOthers: 'and others' },
  latin: {
    words: 'the to you i should shall want would and or is it this that of me with for can please',
    letters: '',
  },
  signs: {
    pointers:
      'it|this|that|there|so|the fix|the change|the plan|proceed*|go ahead|continue|you think|your call|your go',
    plurals:
      'these|those|them|they|both|all three|all four|all five|the changes|the fixes|the remaining|the rest|the above|this plan|this breakdown|that sequence',
    choices:
      'which*|either|any of|one of|pick one|choose|your preference|a preference|what would you like|what do you want|how would you like|how do you want',
    numbers: 'with a number|with the number|pick a number|by number',
    alternatives: 'or|alternatively|either',
    options: 'option|approach|alternative|choice|solution|path|direction|variant|plan',
    advice:
      "recommend*|suggest*|propos*|i'd|i would|my take|honest take|bottom line|simplest|cleanest|the fix|root cause|next step*|in short",
    proposals:
      'summary|mitigation|fix|solution|the cause|the problem|the issue|the bug|i can|i could|we could|we can|we should|should be|need to|needs to|plan|fails|broken|missing|changes|changed|remaining|remains',
    asides:
      'also|note|heads up|for completeness|by the way|pass|passes|passed|passing|should now|pros|cons|benefits|advantages|provides|already|rationale|successfully|verified|verification|considered|consideration|trade off|out of scope|no changes|is correct|why|criteria|caveat|maybe|roughly|files touched|if needed|would not',
    steps: 'step|task|item|point|finding|fix',
    running: 'run it|run this|run that|rerun it',
    connectives: 'and|then|or|otherwise',
  },
};

/** Words that frame an ask or could be said of any work. The others in an ask tell what it is about. */
export const EMPTY_WORDS =
  "a about accept acceptable add adding address addressing adjust adjustments after again ahead all also an and answer any anything appeals apply applying approach approaches approval approve are area as at back be before begin best better both but by call can change changes check choice choose complete confirm continue correct could decision details did differently direction do does doing either else expectations feel feels fine first five fix fixes fixing for four from further get give go going good handle happens happy have help here how i i'd i'll i'm idea if implement implementation implementing in instead instinct into is issue issues it it's item items just keep kick know let let's like lock look looks make making match matches me mental model more move my need next not now number of off ok okay on once one ones option options or other out part path pick plan please prefer preference prepare problem proceed proceeding put question rather ready refactor remaining reply right run say see sense set shall should so solution solutions something sound sounds specific start starting step steps such suggest tackle take tell that that's the them then there these thing things think thinking this those thoughts three to try two understanding up update us use waiting want was way we what what's when whether which will with word work works worth would yes you you'd you're your";

/** Words that stand for a thing named elsewhere. "That" is not one, since it as often begins a clause. */
export const BARE_POINTERS: readonly string[] = ['it', 'this', 'them', 'these', 'those'];

/** After one of these, "that" does point. There is a space at both ends. */
export const BEFORE_POINTING_THAT = ' add apply make do fix tackle implement for on with about into to of ';

/** Nouns that leave "this" as unexplained as it was, in the singular. There is a space at both ends. */
export const KINDS_OF_THING =
  ' change fix edit plan approach idea suggestion issue problem simplification improvement refactor rewrite proposal recommendation investigation ';

/** Words before which a long sentence may be cut, and on which none may end. */
export const JOINING_WORDS =
  'and|but|so|which|that|because|since|instead|rather|when|while|where|with|without|to|by|for|in|into|on|from|via|using|during|before|after';
