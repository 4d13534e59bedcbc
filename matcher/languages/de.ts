import type { Language } from './types.ts';

export const de: Language = {
  code: 'de',
  spaced: true,
  script: ['ää', 'ßß', 'öö', 'üü'],
  markers:
    'ich und ist das der nicht sie oder bitte mir auf für noch wenn sind soll bescheid welche sobald hast fragen',
  abbreviations: ['bzw', 'ggf', 'usw', 'ca', 'evtl', 'inkl', 'vgl'],
  phrases: () => ({
    blockers: [
      '(wenn|falls) (du einverstanden bist|sie einverstanden sind|das passt|das so passt) (lege|fange|starte|beginne|setze|mache) ich',
      '^^soll ich ... oder',
    ],
    closers: [
      'sonst noch (etwas|was)',
      '(noch etwas|noch was|etwas anderes)$$',
      '(kann ich|gibt es) ... noch ... (helfen|tun)$$',
      '(weitere|noch|andere) fragen',
      '(wie|womit|wobei) kann ich ... helfen',
      '(bescheid|wissen|melde dich|melden sie sich) (gern|gerne|einfach|) (wenn|falls) ... (fragen|etwas|noch|weitere*|probleme|brauchst|möchtest|willst|soll)',
      '^^gibt es (sonst|) noch (etwas|was)',
      'ob (du|sie) noch (etwas|was|fragen)',
    ],
    rhetorical: [
      '^^(und|aber|) (warum|wieso|weshalb)',
      '^^(der|das|die) (grund|ergebnis|ursache|problem|lösung)$$',
      '^^was (bedeutet|heißt) das',
    ],
    softOffers: [
      '^^(und|aber|) (wenn|falls|sollte es|sollten sie|solltest du|bei bedarf|bei fragen|bei problemen|auf wunsch)',
      '(wenn|falls) (du|sie) (willst|möchtest|magst|wollen|möchten|wünschen)',
    ],
    machineWaits: ['warte (noch|) (auf|bis) (die|den|das|der) (ci|build|pipeline|tests|deployment)'],
    questions: [
      '^(soll ich|sollen wir|darf ich)',
      '^^(möchtest du|möchten sie|willst du|wollen sie) dass',
      '^^welche* ... (bevorzugst du|bevorzugen sie|möchtest du|möchten sie|soll ich)',
    ],
    requests: [
      '(sag|sage|sagen sie|schreib|schreibe|teile|teilen sie) mir ... (welche*|ob|was|wie|wo|wann|sobald)',
      '(lass|lassen sie) (es|) mich wissen (welche*|ob|was|wie|wo|wann|sobald)',
      '(sag|gib|sagen sie|geben sie) ... bescheid (sobald|ob|welche*|wenn du fertig|wenn sie fertig|dann|und)',
      '(schick|schicke|schicken sie|sende|senden sie|nenn|nenne|nennen sie|zeig|zeigen sie) mir',
      '(füge|füg|fügen sie|poste|kopiere) ... (ausgabe|fehlermeldung|log) ... (hier|hierher)',
      'bitte (kurz|) (bestätig*|wähle|wählen sie|entscheide|entscheiden sie|freigeben)',
      '^^(antworte|antworten sie) ... mit',
      '(warte auf|brauche|benötige) (ich|) (noch|) (dein*|ihr*) (freigabe|bestätigung|antwort|entscheidung|zustimmung|rückmeldung|ok|okay|go)',
      'sobald (du|sie) ... (zustimm*|bestätig*|freigib*|freigeben|grünes licht) ... ich',
    ],
    leadIns: ['^^(und|aber|also|) (was passiert|was ist|was war|wie funktioniert|woran lag)'],
    answers: ['^^(weil|der grund|die antwort|ganz einfach)', '^^(ja|nein)$'],
    withdrawals: ['^^(vergiss es|hat sich erledigt)'],
    pointers: ['(welche*|davon|diese*|damit)'],
    completions: ['(^|alles|ist|sind|bin) (jetzt|nun|) (fertig|erledigt|abgeschlossen|behoben)$'],
    provisos: ['(sobald|wenn|falls|bis|nachdem|aber)'],
    unfinished: ['(nicht|fast) (ganz|) (fertig|erledigt|abgeschlossen)'],
  }),
};
