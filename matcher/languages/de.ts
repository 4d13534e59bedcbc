import { several } from './counts.ts';
import type { OwnWords } from './own-words.ts';
import type { SpeechWords } from './speech-words.ts';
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
      '^^(wann|was|welche*|warum) ... (solltest du|sollte man|sollten sie)',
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
      '(warte auf|brauche|benötige) (ich|) (noch|) (dein*|ihr*) (freigabe|bestätigung|antwort|entscheidung|zustimmung|rückmeldung|feedback|ok|okay|go)',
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
      '(fehlt mir|mir fehlt|fehlen mir|mir fehlen) (nur|) noch',
      '^(tippe|schreib|schreibe|antworte|sag) (einfach|kurz|) (ja|ok|weiter|los) (und|dann|um|oder|zum)',
      '(ist|bleibt|liegt) (allein|ganz|) (deine entscheidung|ihre entscheidung)$',
      '(entscheidung liegt bei dir|entscheidung liegt bei ihnen|musst du entscheiden|müssen sie entscheiden|du bist dran|bist du dran)',
    ],
    leadIns: ['^^(und|aber|also|) (was passiert|was ist|was war|wie funktioniert|woran lag)'],
    answers: [
      '^^(weil|der grund|die antwort|ganz einfach)',
      '^^(ja|nein)$',
      '^^(kaum|gar nicht|nicht wirklich|ein wenig|etwas|minimal|im gegenteil)$',
    ],
    withdrawals: ['^^(vergiss es|hat sich erledigt)'],
    promises: ['(^|dann|danach|anschließend|damit) (*e|kann|weiß) ich', '(und|damit) ich'],
    sequels: ['^^(dann|danach|anschließend|damit|mit der antwort|mit diesen)'],
    steps: [
      '(^|bitte) (führe|führ|führen sie|melde dich|melden sie sich|logge|starte|starten sie|trag|trage|tragen sie|setze|setz|setzen sie|aktiviere|aktivieren sie|installiere|installieren sie|erstelle|öffne|öffnen sie|speichere|füge|klick|klicke|klicken sie) (bitte|den|die|das|dich|sich|_|es|zuerst|bei|auf|einmal|kurz|im|in|dein*|ihr*|ein*)',
      '(du musst|musst du|sie müssen|müssen sie)',
      '^bitte (*e|*en sie|schick|häng)',
    ],
    obstacles: [
      '(habe ich|ich habe|mir fehlen|mir fehlt) ... (keinen zugriff|keine berechtigung|keine rechte|die rechte|die berechtigung)',
      '(ich kann|kann ich) ... nicht (selbst|) (ausführen|zugreifen|starten|anlegen)',
      '(nicht angekommen|nachricht wurde abgeschnitten)',
    ],
    assents: [
      '(wenn|falls) (das|es|der plan|alles) (so|) (für dich|für sie|dir|ihnen|) (so|) (passt|ok ist|okay ist|in ordnung ist|recht ist|gefällt)',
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
    lookouts: ['(ich beobachte|ich verfolge|zeigt uns|verrät uns|wissen wir)'],
    stepShapes: ['^^* (den|die|das|dich|dein*|_) ... (dann|danach) * ich'],
    statements: ['^^(ich|wir|habe|und|aber|wenn|falls|sobald|während|für|erst|zuerst|jetzt|nur|noch|läuft|ist|sind)'],
    consents: [
      '(bis|sobald|bevor|wenn|nachdem) (du|sie) ... (zustimm*|zugestimmt|bestätig*|freigib*|freigeben|freigegeben|grünes licht|okay gibst|ok gibst|entschieden|das erledigt|das gemacht)',
      '(ohne|bis zu) (dein*|ihr*) (ausdrückliche*|explizite*|) (ok|okay|go|freigabe|zustimmung|bestätigung|einverständnis|erlaubnis|startsignal)',
    ],

    holds: [
      '(ich warte|warte ich|ich halte|halte ich|ich pausiere|pausiere ich|*e ich nicht|*e ich nichts|*e ich erst|ich *e nicht|ich *e nichts|ich *e erst|bin bereit|bereit zum)',
    ],

    waits: [
      '(^warte auf|ich warte|warte ich|ich brauche|brauche ich|ich benötige|benötige ich|fehlt mir|mir fehlt|mir fehlen|fehlen mir)',
    ],

    yours: ['(von dir|auf dich|von ihnen)'],

    possessives: ['(dein*|auf ihre)'],

    gates: ['(sobald|erst wenn|nachdem) du'],

    replies: ['(^|bitte|und|dann) (häng|hänge|füg|füge|lade|poste|kopiere) ... hier'],

    exemptions: ['(nicht|nichts|kein*|falls|wenn ich|build|pipeline|ci|tests|deployment|job)'],

    deeds: ['(ich habe|habe ich)'],

    samples: ['(beispiele|auszug|quiz|faq|umfrage|fragebogen)'],

    habits: ['(ab jetzt|ab sofort|künftig|in zukunft|immer|nie|niemals)'],

    needs: [
      '(ich brauche|brauche ich|ich benötige|benötige ich|mir fehlen|fehlen mir) (noch|) (folgendes|folgende angaben|)$$',
    ],

    unknowns: [
      '(unklar*|mehrdeutig|offene fragen|den antworten|der antwort|nicht sicher|nicht raten|noch nicht|noch nichts)',
    ],

    completions: ['(^|alles|ist|sind|bin) (jetzt|nun|) (fertig|erledigt|abgeschlossen|behoben)$'],
    provisos: ['(sobald|wenn|falls|bis|nachdem|aber)'],
    unfinished: ['(nicht|fast) (ganz|) (fertig|erledigt|abgeschlossen)'],
  }),
};

export const deWords: OwnWords = {
  code: 'de',
  marks: { stop: '.', comma: ', ', gap: ' ' },
  headings: {
    seconds: (count) => `Erinnerung nach ${several(count, ['Sekunde', 'Sekunden'], ['einer'])}`,
    minutes: (count) => `Erinnerung nach ${several(count, ['Minute', 'Minuten'], ['einer'])}`,
    hours: (count) => `Erinnerung nach ${several(count, ['Stunde', 'Stunden'], ['einer'])}`,
    welcome: 'Willkommen zurück',
  },
  colours: {
    red: 'rotes Fenster',
    green: 'grünes Fenster',
    blue: 'blaues Fenster',
    orange: 'oranges Fenster',
    purple: 'violettes Fenster',
    yellow: 'gelbes Fenster',
  },
  frame: {
    hey: 'Hallo {person}',
    heyAnyone: 'Hallo',
    welcome: 'Willkommen zurück, {person}.',
    here: '{hey}, hier ist die Sitzung {name}{where}{which}.',
    hereUnnamed: '{hey}, hier{where} wartet etwas auf dich{which}.',
    waiting: (count) => `${several(count, ['Sitzung wartet', 'Sitzungen warten'], ['eine'])}`,
    session: 'Die Sitzung {name}{where}{which}.',
    sessionUnnamed: 'Eine Sitzung{where}{which}.',
    note: 'Eine Notiz{where}:',
    where: ' auf {machine}',
    elsewhere: ' auf einem anderen Rechner',
    which: ', {colour}',
    question: 'Es gibt eine Frage.',
  },
  needs: {
    who: {
      session: 'Die Sitzung',
      subagent: 'Ein Subagent',
      teammate: 'Das Teammitglied {name}',
      someTeammate: 'Ein Teammitglied',
    },
    sentences: {
      run: '{who} möchte {what} ausführen.',
      edit: '{who} möchte {what} bearbeiten.',
      write: '{who} möchte {what} schreiben.',
      read: '{who} möchte {what} lesen.',
      fetch: '{who} möchte eine Seite von {what} abrufen.',
      connect: '{who} möchte sich mit {what} verbinden.',
      use: '{who} möchte {what} verwenden.',
      permissionFor: '{who} braucht eine Erlaubnis für {what}.',
      networkFor: '{who} braucht eine Verbindung mit {what}.',
      search: '{who} möchte im Web suchen.',
      plan: '{who} hat einen Plan, den du prüfen sollst.',
      question: '{who} hat eine Frage an dich.',
      form: '{who} hat ein Formular, das du ausfüllen sollst.',
      link: 'Ein MCP-Server bittet dich, einen Link zu öffnen.',
      permission: '{who} braucht deine Erlaubnis.',
      input: '{who} braucht deine Eingabe.',
      network: 'Ein Befehl in der Sandbox möchte auf das Netzwerk zugreifen.',
    },
    unnamed: {
      command: 'einen Befehl',
      file: 'eine Datei',
      web: 'einer Website',
      network: 'dem Netzwerk',
      tool: 'ein Tool',
    },
    piped: '{what} mit einer Pipe in {shell}',
    toolOf: '{what} von {server}',
    andMore: '{what} und weitere Befehle',
    andFiles: (count) => `{what} und ${several(count, ['weitere Datei', 'weitere Dateien'], ['eine'])}`,
    or: ' oder ',
    moreQuestions: (count) => `Und ${several(count, ['weitere Frage', 'weitere Fragen'], ['eine'])}.`,
    stopped: '{who} hat abgebrochen: {cause}.',
    causes: {
      unknown: 'Es gab einen Fehler',
      promptTooLong: 'Der Prompt ist zu lang',
      fullContext: 'Das Kontextfenster ist voll',
      tooLarge: 'Die Anfrage ist zu groß',
      outputLimit: 'Das Ausgabelimit ist erreicht',
      rateLimit: 'Es gab zu viele Anfragen',
      usageLimit: 'Das Nutzungslimit ist erreicht',
      budget: 'Das Budget ist aufgebraucht',
      billing: 'Es gibt ein Problem mit der Abrechnung',
      signIn: 'Die Anmeldung ist fehlgeschlagen',
      account: 'Es gibt ein Problem mit deinem Konto',
      model: 'Das Modell ist nicht verfügbar',
      server: 'Es gab einen Serverfehler',
      connection: 'Die Verbindung ist abgerissen',
      refused: 'Die Anfrage wurde abgelehnt',
      sandbox: 'Es gab einen Fehler in der Sandbox',
    },
  },
  screen: {
    labels: {
      input: 'Braucht deine Eingabe',
      permission: 'Braucht deine Erlaubnis',
      failure: 'Fehlgeschlagen',
      finished: 'Fertig',
      notDelivered: 'Nicht zugestellt',
      replyQueued: 'Antwort vorgemerkt',
    },
    buttons: {
      approve: 'Erlauben',
      reply: 'Antworten',
      replyField: 'Deine Antwort',
      jump: 'Anzeigen',
      close: 'Schließen',
    },
    phone: {
      allow: 'Erlauben',
      deny: 'Ablehnen',
      delivered: 'Zugestellt',
      unconfirmed: 'Nicht bestätigt',
      tooLate: 'Zu spät',
    },
    place: 'In {folder} (Projekt {project})',
    linkDown: 'Keine Verbindung zu {link}',
    waited: {
      seconds: (count) => `Wartet seit ${several(count, ['Sekunde', 'Sekunden'])}.`,
      minutes: (count) => `Wartet seit ${several(count, ['Minute', 'Minuten'])}.`,
    },
  },
};

export const deSpeech: SpeechWords = {
  fillers: {
    link: 'ein Link',
    hash: 'ein Hash',
    secret: 'ein verborgener Wert',
    longName: 'ein langer Name',
    andOthers: 'und weitere',
  },
  latin: { words: 'ich soll sie du der das den und oder ist nicht mit für auf bitte möchtest kann wir', letters: 'äß' },
  signs: {
    pointers: 'es|das|dies*|damit|so|fortfahren|weitermachen',
    plurals: 'diese|beide*|alle',
    choices: 'welche*|davon|wähl*',
    numbers: 'mit der nummer|mit einer nummer',
    alternatives: 'oder|alternativ|entweder',
    options: 'option|variante|ansatz|möglichkeit|lösung|weg',
    advice: 'empfehl*|vorschlag*|schlage|ich würde|ursache',
    proposals: 'lösung|problem|fehler|ich kann|fehlt',
    asides: 'außerdem|übrigens|hinweis|vorteile|nachteile',
    steps: 'schritt|aufgabe|phase|punkt',
    running: 'ausführ*|führe|führ',
    connectives: 'und|dann|sonst',
  },
};
