import { several } from './counts.ts';
import type { OwnWords } from './own-words.ts';
import type { SpeechWords } from './speech-words.ts';
import type { Language } from './types.ts';

export const it: Language = {
  code: 'it',
  spaced: true,
  markers:
    'il che è della una sono vuoi posso dimmi fammi altro tua appena rispondi mi ti di puoi potresti devo dovrai ' +
    'procedo attendo aspetto mandami incolla conferma favore ho bisogno quale preferisci poi sei resto ' +
    'disposizione questo questa anche gli nel hai',
  abbreviations: ['es', 'ecc'],
  phrases: () => ({
    blockers: [
      '(dimmi|mi dica|fammi sapere) se (vuoi|vuole|preferisci) ... (o|oppure)',
      '(dimmi|fammi sapere) se (procedo|posso|devo)',
      "(dimmi|fammi sapere) se (ti va bene|va bene|sei d'accordo|confermi)",
      '^^se mi (dai|dici|mandi|passi|confermi|incolli|indichi)',
    ],
    closers: [
      "(qualcos'altro|serve altro|c'è altro|bisogno di altro)",
      '(altre|hai|ha) domande',
      'come posso (aiutarti|aiutarla)',
      'non (esitare|esiti) a',
      '(fatemi sapere|fammi sapere|mi faccia sapere|dimmi|avvisami) se',
      '(resto|sono|rimango) a (tua|sua|) disposizione',
    ],
    rhetorical: [
      '^^(e|ma|) perché',
      '^^il (risultato|motivo|problema)$$',
      '^^(cosa|che cosa) (significa|è cambiato)',
      '^^(quale|quando|cosa) ... dovresti',
    ],
    softOffers: [
      '^^(e|ma|) (se|in caso)',
      'se (vuoi|vuole|preferisci|serve)',
      'se (succede|ricapita|persiste|fallisce|dovesse|necessario|hai bisogno|qualcosa)',
      'non (devi|dovrai|serve|mi serve)',
      "(d'ora in poi|da ora in poi)",
    ],
    machineWaits: ['(aspetto|attendo) (la fine|che finisca|la ci)'],
    questions: [
      '^(vuoi|vuole|preferisci|preferisce|desideri|desidera) che',
      '^(quale|cosa) ... (preferisci|preferisce)',
      '^(potresti|potrebbe|potreste|ti va se|ti va bene se)',
    ],
    requests: [
      '(dimmi|mi dica|fammi sapere|avvisami|indicami) (qual*|cosa|come|dove|quando|appena|e|il|la)',
      '(dammi|mostrami|mandami|inviami|incollami|confermami|passami)',
      "(^|e) (incolla|incolli|condividi) (qui|il risultato|il messaggio|l'output|l'errore|il log)",
      '^^(rispondi|risponda|scrivi _|digita _) (con|) ... (o|e)',
      '(attendo|aspetto|attesa di|attesa della|attesa del) (la|il|una|un|) (tua|tuo|sua|suo) (conferma|risposta|decisione|ok|via libera|riscontro)',
      '(appena|quando) (mi|) (confermi|approvi|dai)',
      '(per favore|per cortesia|ti prego di|ti chiedo di) (conferma*|indica*|scegli*|fornisci|fornire|specifica*|invia*)',
      "^^(scegli|scelga) (una|un|tra|un'opzione)",
      '(mi serve|mi servono|ho bisogno) ... (per continuare|per procedere|per proseguire|prima di|tua conferma|tuo ok|sapere)',
      '^per (continuare|procedere|proseguire) ... (mi serve|mi servono|ho bisogno)',
      '(ho bisogno che tu|sono bloccato|sono bloccata)',
      'non (posso|riesco a) (procedere|continuare|proseguire|andare avanti)',
      '(dovrai|devi|dovrà) (eseguir*|lanciar*|farlo|fare|approvar*) ... (tu|da solo|tu stesso|lei stesso)$',
      '^(quando|appena|una volta) ... (avvisami|dimmelo|fammelo sapere|fammi sapere)',
      '(mi serve|mi servono|mi manca) (il|lo|la|i|le|un|una)',
      '^^(conferma|confermi) e',
      '^(scrivi|digita|rispondi) (sì|ok|vai|_) per (procedere|continuare|confermare|proseguire)',
      '(decisione è tua|scelta è tua|spetta a te|tocca a te|decidi tu|devi decidere tu|devi deciderlo tu)',
    ],
    answers: [
      '^^(perché|il motivo|la risposta|in realtà)',
      '^^(sì|no)$',
      '^^(appena|pochissimo|per niente|non proprio|di poco|al contrario)$',
    ],
    promises: [
      '(^|e|poi|dopo|così) (io|) (lo|la|li|ti|) (procedo|riprendo|continuo|proseguo|inizio|comincio|applico|faccio|cambio|correggo|verifico|controllo|rimuovo|elimino|parto|implemento)',
      '(*erò|*irò|farò|saprò|potrò)',
    ],
    sequels: ['^^(poi|dopo|così|a quel punto|con questo|con queste|fatto questo)'],
    steps: [
      '(^|per favore) (esegui|esegua|lancia|accedi|acceda|fai|aggiungi|imposta|attiva|abilita|installa|riavvia|apri|salva|autorizza|clicca|premi|approva)',
      '(devi|dovrai)',
      '^(per favore|per cortesia)',
    ],
    obstacles: [
      'non (ho accesso|ho i permessi|posso eseguir*|posso accedere|posso farlo)',
      '(non è arrivat*|non ho ricevuto)',
    ],
    assents: [
      "se (ti va bene|le va bene|va bene|per te va bene|sei d'accordo|è d'accordo|confermi|approvi|ti torna|il piano)",
      "^^(appena|quando|una volta che) (hai|avrai|l'hai)",
    ],
    preferences: ['(consiglio di|ti consiglio|io consiglio|consiglierei|suggerisco|propendo|raccomando)'],
    dissents: ['se (preferisci|preferisce)'],
    addresses: ['(tu|ti|tuo|tua|tuoi|tue|puoi|hai|usi|vedi|vuoi|preferisci|stai|sai|confermi|procedo|devo|posso)'],
    alternatives: ['(o|oppure)'],
    stakes: ['(prima di|prima che|piano)'],
    vagueActs: [
      '(spieghi|chiarisca|approfondisca|modifichi|modificare|cambi|cambiare|sistemi|aggiungere|migliorare|aiut*|serve|bisogno)',
    ],
    vagueThings: ['(qualcosa|qualche parte|qualche punto|qualche dettaglio|altre modifiche|altro)'],
    leadIns: ["^^(e|ma|quindi|) (cosa succede|come funziona|cos'è|e se)"],
    questionLists: ['(alcune|due|tre|qualche|paio di) (domande|domanda|chiarimenti)'],
    recommendations: ['^^(se sì|altrimenti|in tal caso|in base|mi serve)'],
    withdrawals: ['^^(lascia stare|lascia perdere|non importa)'],
    trials: ['(^|per favore) (prova|provi|riprova|ricarica|controlla|verifica|guarda|testa)'],
    reportBacks: ['(e|poi) (dimmi|mi dica|fammi sapere|avvisami)'],
    contingencies: ['se (hai|vuoi|serve|ti serve|qualcosa|ci sono|noti|trovi)'],
    lookouts: ['(sto guardando|sto monitorando|ci dirà|ci diranno|sapremo)'],
    stepShapes: ['^^* (il|lo|la|gli|le|_) ... e (io|poi|procedo|riprendo|continuo|proseguo)'],
    statements: ['^^(*o|e|ma|ora|poi|se|per|con|tutti|tutte|manca|resta|è)'],
    consents: [
      "(finché non|fino a quando non|appena|quando) (mi|) (lo|) (confermi|approvi|dai|decidi|dici|avrai fatto|l'avrai fatto|hai confermato)",
      '(senza|fino al|fino alla) (il|la|un|una|) (tuo|tua|suo|sua) (esplicit*|) (ok|via libera|conferma|approvazione|consenso|permesso|autorizzazione)',
    ],

    holds: ['(non *o|non *ò|mi fermo|resto|aspetto|attendo|pronto a|in pausa)'],

    waits: [
      '(^in attesa|aspetto il|aspetto la|aspetto i|aspetto le|attendo|mi serve|mi servono|mi manca|mi mancano|ho bisogno|resto in attesa|sono in attesa)',
    ],

    yours: ['(da te|da parte tua)'],

    possessives: ['(tuo|tua|tuoi|tue)'],

    gates: ['(appena|dopo che|una volta che) (tu|avrai|mi avrai)'],

    replies: [
      '(^rispondi con|allegalo qui|allegala qui|incollalo qui|incollala qui|caricalo qui|caricala qui|mandamelo|mandamela|scrivimi quando)',
    ],

    exemptions: ['(non|niente|nulla|se|build|pipeline|ci|deploy|compilazione)'],

    deeds: ['ho (*ato|*ito|*uto|scritto|fatto|aggiunto)'],

    samples: ['(esempi|estratto|campione|quiz|faq|sondaggio|questionario)'],

    habits: ["(d'ora in poi|da ora in poi|in futuro|sempre|mai)"],

    needs: ['(mi serve|mi servono|mi manca|mi mancano|ho bisogno di) (ancora|questi dati|)$$'],

    unknowns: ['(ambigu*|dubbi|non è chiaro|poco chiar*|dalle risposte|dalla risposta|indovinare|non ho ancora)'],

    completions: ['(^|tutto|è|ho|stato|stata) (fatto|finito|finita|completato|completata)$'],
    provisos: ['(quando|appena|una volta|finché|ma)'],
    unfinished: ['(non|quasi) (è|ho|) (ancora|) (fatto|finito|finita|completato|completata)'],
  }),
};

export const itWords: OwnWords = {
  code: 'it',
  marks: { stop: '.', comma: ', ', gap: ' ' },
  headings: {
    seconds: (count) => `Promemoria dopo ${several(count, ['secondo', 'secondi'], ['un'])}`,
    minutes: (count) => `Promemoria dopo ${several(count, ['minuto', 'minuti'], ['un'])}`,
    hours: (count) => (count === 1 ? "Promemoria dopo un'ora" : `Promemoria dopo ${count} ore`),
    welcome: 'Rieccoti',
  },
  colours: {
    red: 'finestra rossa',
    green: 'finestra verde',
    blue: 'finestra blu',
    orange: 'finestra arancione',
    purple: 'finestra viola',
    yellow: 'finestra gialla',
  },
  frame: {
    hey: 'Ehi {person}',
    heyAnyone: 'Ehi',
    welcome: 'Rieccoti, {person}.',
    here: '{hey}, ti aspetta la sessione {name}{where}{which}.',
    hereUnnamed: "{hey}, qui{where} c'è bisogno di te{which}.",
    waiting: (count) => `${several(count, ['sessione è', 'sessioni sono'], ['una'])} in attesa`,
    session: 'La sessione {name}{where}{which}.',
    sessionUnnamed: 'Una sessione{where}{which}.',
    note: 'Una nota{where}:',
    where: ' su {machine}',
    elsewhere: " su un'altra macchina",
    which: ', nella {colour}',
    question: 'Ha una domanda.',
  },
  needs: {
    who: {
      session: 'La sessione',
      subagent: 'Un subagente',
      teammate: 'Il collega {name}',
      someTeammate: 'Un collega',
    },
    sentences: {
      run: '{who} vuole eseguire {what}.',
      edit: '{who} vuole modificare {what}.',
      write: '{who} vuole scrivere {what}.',
      read: '{who} vuole leggere {what}.',
      fetch: '{who} vuole scaricare una pagina da {what}.',
      connect: '{who} vuole connettersi a {what}.',
      use: '{who} vuole usare {what}.',
      permissionFor: '{who} chiede il permesso di usare {what}.',
      networkFor: '{who} chiede di connettersi a {what}.',
      search: '{who} vuole cercare sul web.',
      plan: '{who} ha un piano da farti rivedere.',
      question: '{who} ha una domanda per te.',
      form: '{who} ha un modulo da farti compilare.',
      link: 'Un server MCP ti chiede di aprire un link.',
      permission: '{who} ha bisogno del tuo permesso.',
      input: '{who} aspetta una tua risposta.',
      network: 'Un comando nella sandbox vuole usare la rete.',
    },
    unnamed: { command: 'un comando', file: 'un file', web: 'un sito', network: 'una rete', tool: 'uno strumento' },
    piped: '{what} in pipe verso {shell}',
    toolOf: '{what} di {server}',
    andMore: '{what} e altri comandi',
    andFiles: (count) => (count === 1 ? '{what} e un altro file' : `{what} e altri ${count} file`),
    or: ' o ',
    moreQuestions: (count) => (count === 1 ? "E un'altra domanda." : `E altre ${count} domande.`),
    stopped: '{who} si è fermato per {cause}.',
    causes: {
      unknown: 'un errore',
      promptTooLong: 'un prompt troppo lungo',
      fullContext: 'la finestra di contesto piena',
      tooLarge: 'una richiesta troppo grande',
      outputLimit: 'il limite di output',
      rateLimit: 'troppe richieste',
      usageLimit: 'il limite di utilizzo',
      budget: 'il limite di budget',
      billing: 'un errore di fatturazione',
      signIn: 'un errore di accesso',
      account: 'un problema con il tuo account',
      model: 'un modello non disponibile',
      server: 'un errore del server',
      connection: 'una connessione interrotta',
      refused: 'una richiesta rifiutata',
      sandbox: 'un errore della sandbox',
    },
  },
  screen: {
    labels: {
      input: 'Serve una tua risposta',
      permission: 'Serve il tuo permesso',
      failure: 'Turno non riuscito',
      finished: 'Finito',
      notDelivered: 'Non consegnato',
      replyQueued: 'Risposta in coda',
    },
    buttons: { approve: 'Approva', reply: 'Rispondi', replyField: 'La tua risposta', jump: 'Vai', close: 'Chiudi' },
    phone: {
      allow: 'Consenti',
      deny: 'Nega',
      delivered: 'Consegnato',
      unconfirmed: 'Non confermato',
      tooLate: 'Troppo tardi',
    },
    place: 'In {folder} (progetto {project})',
    linkDown: 'Nessuna connessione con {link}',
    waited: {
      seconds: (count) => `In attesa da ${several(count, ['secondo', 'secondi'])}.`,
      minutes: (count) => `In attesa da ${several(count, ['minuto', 'minuti'])}.`,
    },
  },
};

export const itSpeech: SpeechWords = {
  fillers: {
    link: 'un link',
    hash: 'un hash',
    secret: 'un valore nascosto',
    longName: 'un nome lungo',
    andOthers: 'e altri',
  },
  latin: { words: 'il che vuoi posso devo è di della una per con gli oppure sul nel procedo', letters: 'òì' },
  signs: {
    pointers: 'lo|questo|questa|così|proced*|continuo',
    plurals: 'questi|queste|entramb*',
    choices: 'quale|quali|scegli*|cosa preferisci',
    numbers: 'con il numero',
    alternatives: 'o|oppure|in alternativa',
    options: 'opzione|approccio|soluzione|alternativa',
    advice: 'consigli*|propo*|suggeri*|causa',
    proposals: 'soluzione|problema|errore|fallisce|manca|posso',
    asides: 'anche|inoltre|nota|vantaggi|svantaggi',
    steps: 'passo|passaggio|fase|punto',
    running: 'esegu*',
    connectives: 'e|poi|quindi',
  },
};
