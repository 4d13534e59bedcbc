import type { Language } from './types.ts';

export const de: Language = {
  code: 'de',
  spaced: true,
  script: ['ää', 'ßß', 'öö', 'üü'],
  markers:
    'ich und ist das der nicht sie oder bitte mir auf für noch wenn sind soll bescheid welche sobald hast fragen ' +
    'dich dein deine kannst musst brauche warte schick sag antworte passt dann weiter entscheidest schreib ' +
    'einfach einen eine auch kann möchtest willst habe hier jetzt',
  abbreviations: ['bzw', 'ggf', 'usw', 'ca', 'evtl', 'inkl', 'vgl'],
  phrases: () => ({
    blockers: [
      '^^wenn (du|sie) mir ... (schickst|gibst|sagst|nennst|schicken|geben|sagen|nennen)',
      'bescheid (wenn|ob) ich (loslegen|anfangen|starten|weitermachen|fortfahren) (soll|kann|darf)',
    ],
    closers: [
      'sonst noch (etwas|was)',
      '(noch etwas|noch was|etwas anderes)$$',
      '(kann ich|gibt es) ... noch ... (helfen|tun)$$',
      '(weitere|noch|andere) fragen',
      '(wie|womit|wobei) kann ich ... helfen',
      '(bescheid|wissen|melde dich|melden sie sich) (gern|gerne|einfach|) (wenn|falls) ... (fragen|etwas|noch|weitere*|probleme|brauchst|möchtest|willst|soll)',
      'ob (du|sie) noch (etwas|was|fragen)',
      '^^(hast du|haben sie|gibt es) fragen',
    ],
    rhetorical: [
      '^^(und|aber|) (warum|wieso|weshalb)',
      '^^(der|das|die) (grund|ergebnis|ursache|problem|lösung)$$',
      '^^was (bedeutet|heißt) das',
    ],
    softOffers: [
      '^^(und|aber|) (wenn|falls|sollte es|sollten sie|solltest du|bei bedarf|bei fragen|bei problemen|auf wunsch)',
      '(wenn|falls) (du|sie) (willst|möchtest|magst|wollen|möchten|wünschen)',
      '^(falls|sollte|wenn es wieder|wenn es noch|wenn etwas|wenn der fehler|wenn das problem)',
      '(musst|müssen|brauchst|brauche) (du|sie|ich|) (nichts|nicht|keine*)',
      '(brauche|benötige) ... nicht mehr',
      '(ab jetzt|künftig|in zukunft)',
    ],
    machineWaits: ['warte (noch|) (auf|bis) (die|den|das|der) (ci|build|pipeline|tests|deployment)'],
    questions: [
      '^(soll ich|sollen wir|darf ich)',
      '^^(möchtest du|möchten sie|willst du|wollen sie) dass',
      '^^welche* ... (bevorzugst du|bevorzugen sie|möchtest du|möchten sie|soll ich)',
      '^^(kannst du|könntest du|können sie|könnten sie|würdest du)',
    ],
    requests: [
      '(sag|sage|sagen sie|schreib|schreibe|teile|teilen sie) mir ... (welche*|ob|was|wie|wo|wann|sobald)',
      '(lass|lassen sie) (es|) mich wissen (welche*|ob|was|wie|wo|wann|sobald)',
      '(sag|gib|sagen sie|geben sie) ... bescheid (sobald|ob|welche*|wenn du fertig|wenn sie fertig|dann|und)',
      '(gib|geben sie|schick|schicke|schicken sie|sende|senden sie|nenn|nenne|nennen sie|zeig|zeigen sie) mir',
      '(füge|füg|fügen sie|poste|kopiere) ... (ausgabe|fehlermeldung|log) ... (hier|hierher)',
      'bitte (kurz|) (teile|teilen sie|nenne|gib mir|bestätig*|wähle|wählen sie|entscheide|entscheiden sie|freigeben)',
      '^^(bitte|) (antworte|antworten sie) ... mit',
      '(warte auf|brauche|benötige) (ich|) (noch|) (dein*|ihr*) (freigabe|bestätigung|antwort|entscheidung|zustimmung|rückmeldung|ok|okay|go)',
      'sobald (du|sie) ... (zustimm*|bestätig*|freigib*|freigeben|grünes licht) ... ich',
      '(brauche|benötige|fehlt mir|mir fehlt) ... (um weiterzumachen|um fortzufahren|um fortfahren|von dir|von ihnen|bevor ich)',
      '^um (weiterzumachen|fortzufahren) (brauche|benötige) ich',
      '(ich komme|komme ich) ... nicht weiter$',
      '(ich kann|kann ich) ... nicht (fortfahren|weitermachen|weiterarbeiten)',
      '(ich bin|bin ich) (hier|leider|gerade|) blockiert',
      '(musst du|du musst|müsstest du|müssen sie|sie müssen) ... (selbst|selber) (ausführen|machen|starten|erledigen|pushen|freigeben|eingeben)',
      '^(sobald|wenn du fertig|wenn sie fertig) ... (bescheid|melde dich|melden sie sich)',
      '^^(tippe|schreib|schreibe|sag) (einfach|) _ (und|oder|dann|um)',
      '^(deine entscheidung|ihre entscheidung|du entscheidest|sie entscheiden)$',
      '(ich brauche|brauche ich|ich benötige|benötige ich) (noch|nur|zuerst|dafür|) (den|die|das|einen|eine|ein|zugriff)',
    ],
    leadIns: ['^^(und|aber|also|) (was passiert|was ist|was war|wie funktioniert|woran lag)'],
    answers: ['^^(weil|der grund|die antwort|ganz einfach)', '^^(ja|nein)$'],
    withdrawals: ['^^(vergiss es|hat sich erledigt)'],
    promises: ['(^|dann|danach|anschließend|damit) (*e|kann|weiß) ich', '(und|damit) ich'],
    sequels: ['^^(dann|danach|anschließend|damit|mit der antwort|mit diesen)'],
    steps: [
      '(^|bitte) (führe|führ|führen sie|melde dich|melden sie sich|logge|starte|starten sie|trag|trage|tragen sie|setze|setz|setzen sie|aktiviere|aktivieren sie|installiere|installieren sie|erstelle|öffne|öffnen sie|speichere|füge|klick|klicke|klicken sie) (bitte|den|die|das|dich|sich|_|es|zuerst|bei|auf|einmal|kurz|im|in|dein*|ihr*|ein*)',
      '(du musst|musst du|sie müssen|müssen sie)',
    ],
    obstacles: [
      '(habe ich|ich habe|mir fehlen|mir fehlt) ... (keinen zugriff|keine berechtigung|keine rechte|die rechte|die berechtigung)',
      '(ich kann|kann ich) ... nicht (selbst|) (ausführen|zugreifen|starten|anlegen)',
    ],
    assents: [
      '^^(wenn|falls) (das|es|der plan|alles) (so|) (für dich|für sie|dir|ihnen|) (so|) (passt|ok ist|okay ist|in ordnung ist|recht ist|gefällt)',
      '^^(sobald|wenn|falls) (du|sie) ... (erledigt|gemacht|eingetragen|angemeldet|ausgeführt|gesetzt|zustimmst|einverstanden)',
    ],
    preferences: ['(ich empfehle|empfehle ich|ich würde|ich tendiere|meine empfehlung|mein vorschlag)'],
    dissents: ['(wenn|falls) (du|sie|dir|ihnen) ... (lieber|bevorzugst|bevorzugen)'],
    addresses: [
      '(du|dir|dich|dein*|ihnen|haben sie|nutzen sie|verwenden sie|sehen sie|möchten sie|wollen sie|soll ich|sollen wir)',
    ],
    alternatives: ['oder'],
    stakes: ['(bevor|plan)'],
    vagueActs: [
      '(erklären|erkläre|erläutern|anpassen|anpasse|ändern|ändere|ergänzen|verbessern|helfen|hilfe|tun|wissen|brauchst|brauchen|benötigst|benötigen|möchtest|gibt es)',
    ],
    vagueThings: [
      '(irgendetwas|irgendwas|noch etwas|noch was|etwas bestimmtes|weitere änderungen|weitere anpassungen|einen bestimmten|weitere unterstützung|weitere hilfe|mehr details)',
    ],
    questionLists: ['(paar|einige|zwei|drei|kurze|folgende) (fragen|rückfragen)'],
    recommendations: ['^^(falls ja|wenn ja|falls nicht|sonst|je nachdem|davon hängt|das brauche ich)'],
    trials: [
      '(^|bitte) (probier|probiere|probieren sie|versuch|versuche|versuchen sie|teste|testen sie|lade|laden sie|prüfe|prüf|prüfen sie|schau|schauen sie)',
    ],
    reportBacks: [
      'und (sag|sagen sie|gib|geben sie|schreib|schreiben sie) (mir|bescheid|kurz bescheid|mir bescheid)',
      'und (berichte|berichten sie|lass mich wissen)',
    ],
    contingencies: ['(falls|wenn) (du|sie|etwas|noch|es probleme|es noch|fragen|der fehler)'],
    pointers: ['(welche*|davon|diese*|damit)'],
    completions: ['(^|alles|ist|sind|bin) (jetzt|nun|) (fertig|erledigt|abgeschlossen|behoben)$'],
    provisos: ['(sobald|wenn|falls|bis|nachdem|aber)'],
    unfinished: ['(nicht|fast) (ganz|) (fertig|erledigt|abgeschlossen)'],
  }),
};
