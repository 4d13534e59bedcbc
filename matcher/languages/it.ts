import type { Language } from './types.ts';

export const it: Language = {
  code: 'it',
  spaced: true,
  markers: 'il che è della una sono vuoi posso dimmi fammi altro tua appena rispondi',
  abbreviations: ['es', 'ecc'],
  phrases: () => ({
    blockers: [
      '(dimmi|mi dica|fammi sapere) se (vuoi|vuole|preferisci) ... (o|oppure)',
      '(dimmi|fammi sapere) se (procedo|posso|devo)',
    ],
    closers: [
      "(qualcos'altro|serve altro|c'è altro|bisogno di altro)",
      '(altre|hai|ha) domande',
      'come posso (aiutarti|aiutarla)',
      'non (esitare|esiti) a',
      '(fammi sapere|mi faccia sapere|dimmi|avvisami) se',
    ],
    rhetorical: ['^^(e|ma|) perché', '^^il (risultato|motivo|problema)$$'],
    softOffers: ['^^(e|ma|) (se|in caso)', 'se (vuoi|vuole|preferisci|serve)'],
    machineWaits: ['(aspetto|attendo) (la fine|che finisca|la ci)'],
    questions: [
      '^(vuoi|vuole|preferisci|preferisce|desideri|desidera) che',
      '^(quale|cosa) ... (preferisci|preferisce)',
    ],
    requests: [
      '(dimmi|mi dica|fammi sapere|avvisami|indicami) (qual*|cosa|come|dove|quando|appena|e)',
      '(mandami|inviami|incollami|confermami|passami)',
      "^incolla (qui|l'output|l'errore|il log)",
      '^^rispondi (con|) ... (o|e)',
      '(attendo|aspetto|attesa di|attesa della|attesa del) (la|il|una|un|) (tua|tuo|sua|suo) (conferma|risposta|decisione|ok|via libera)',
      '(appena|quando) (mi|) (confermi|approvi|dai)',
    ],
    answers: ['^^(perché|il motivo|la risposta|in realtà)', '^^(sì|no)$'],
    pointers: ['(quale|quali|questo|questi|così)'],
    completions: ['(^|tutto|è|ho|stato|stata) (fatto|finito|finita|completato|completata)$'],
    provisos: ['(quando|appena|una volta|finché|ma)'],
    unfinished: ['(non|quasi) (è|ho|) (ancora|) (fatto|finito|finita|completato|completata)'],
  }),
};
