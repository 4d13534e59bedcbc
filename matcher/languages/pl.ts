import { polish, spelt } from './counts.ts';
import type { OwnWords } from './own-words.ts';
import type { SpeechWords } from './speech-words.ts';
import type { Language } from './types.ts';

export const pl: Language = {
  code: 'pl',
  spaced: true,
  // Letters that the other Latin tables lack, since a short Polish sentence may have no common word.
  script: ['ąć', 'ęę', 'łń', 'śś', 'źż'],
  markers:
    'czy jest nie lub masz mam chcesz podaj wklej czekam wybierz daj musisz uruchom zaloguj odpowiedz napisz ' +
    'powiedz dalej',
  abbreviations: ['np', 'tzn', 'tj', 'tzw', 'm.in', 'ew'],
  phrases: () => ({
    blockers: [
      '(jeśli|jeżeli) (się zgadzasz|akceptujesz|zatwierdzasz|zatwierdzisz|potwierdzisz) ... (zacznę|przejdę|zaczynam|wdrożę|ruszam)',
      '^^(jeśli|jeżeli|jak) (mi|) (podasz|wkleisz|prześlesz|wyślesz|potwierdzisz|wskażesz)',
      '(daj|dajcie) (mi|) znać czy',
    ],
    closers: [
      '(coś jeszcze|czymś jeszcze|czegoś jeszcze|jeszcze coś|jeszcze czegoś)$$',
      '(jak|w czym) (jeszcze|) mogę ... pomóc',
      '(jakieś|inne|dodatkowe) pytania',
      '(daj|dajcie|dać) (mi|) znać (jeśli|jeżeli|gdyby*|w razie)',
    ],
    rhetorical: ['^^(a|ale|) (dlaczego|czemu)', '^^(efekt|wynik|powód|przyczyna)$$', '^^co to (oznacza|znaczy)'],
    softOffers: [
      '^^(a|ale|) (jeśli|jeżeli|gdyby*|w razie)',
      '(jeśli|jeżeli) (chcesz|wolisz|potrzebujesz|trzeba)',
      '^(jeśli|jeżeli|gdyby*) (błąd|problem|coś|nadal|znowu|będzie*|pojawi*|wróci)',
      'nie (musisz|trzeba|potrzebuję)',
      '(od teraz|na przyszłość|w przyszłości)',
    ],
    machineWaits: ['czekam na (wynik*|zakończenie|koniec|ci|build)'],
    questions: [
      '^^czy (chcesz|mam|wolisz|mogę|możesz|zatwierdzasz|akceptujesz|kontynuować|życzy*)',
      '^^(chcesz|wolisz) (żebym|abym|bym)',
      '^^(któr*|co) ... (wolisz|wybierasz)',
    ],
    requests: [
      '(daj znać|daj mi znać|powiedz|powiedz mi|napisz|napisz mi|wskaż) (któr*|czy|co|jak*|gdzie|gdy|kiedy|a)',
      '(podaj|wyślij|prześlij|pokaż) mi',
      '^(wklej|podeślij|prześlij) (mi|tu|tutaj|cały|pełny|pełną|wynik|log*|błąd|treść|komunikat)',
      'proszę (o potwierdzenie|o decyzję|o akceptację|o podanie|potwierdzić|podać|wybrać|wkleić|wskazać)',
      '^^potwierdź',
      '^^(odpowiedz|odpisz) ... (lub|albo|a)',
      '^^wybierz (jedną|jeden|opcję|wariant|numer)',
      '(czekam na|potrzebuję) (twoj*|twój|pan*|) (decyzj*|potwierdzeni*|odpowied*|zgod*|akceptacj*)',
      '(gdy|kiedy|jak tylko) (tylko|) (potwierdzisz|zatwierdzisz|zaakceptujesz|dasz znać)',
      '^^(podaj|podajcie|wskaż|określ|doprecyzuj)',
      '(potrzebuję|brakuje mi) ... (żeby|aby|by|od ciebie|zanim)',
      '^(żeby|aby|by) (kontynuować|ruszyć|zacząć|dokończyć) ... potrzebuję',
      '(nie mogę kontynuować|nie mogę ruszyć dalej|nie mogę iść dalej|jestem zablokowany|utknąłem)',
      '(musisz|będziesz musiał*|musi pan*) ... (uruchomić|wykonać|zrobić|zatwierdzić) ... (sam|sama|samodzielnie)',
      '^(gdy|kiedy|jak|po) ... (daj znać|daj mi znać)$',
      'i (daj|daj mi) znać$',
      '^^(wpisz|napisz) _ (a|lub|albo|aby|żeby)',
      'daj (mi|) (zielone światło|zgodę|ok|sygnał)',
      '^(jeszcze|najpierw|) potrzebuję (jeszcze|) (adresu|nazwy|klucza|tokenu|dostępu|hasła|informacji|logów|wiedzieć)',
      '^(wpisz|napisz|odpisz|odpowiedz) (tak|ok|dalej) (aby|żeby|by|a)',
      '(decyzja należy do ciebie|to twoja decyzja|musisz zdecydować|twój ruch|ty decydujesz)',
    ],
    leadIns: ['^^(a|ale|więc|) (co się|jak to działa|co jeśli|czym jest)'],
    answers: [
      '^^(bo|ponieważ|dlatego że|otóż|odpowiedź)',
      '^^(tak|nie)$',
      '^^(prawie wcale|wcale|nieznacznie|minimalnie|trochę|przeciwnie)$',
    ],
    withdrawals: ['^^nieważne'],
    promises: [
      '(^|a|to|potem|wtedy|i) (ja|) (dokończę|zacznę|zaczynam|ruszam|kontynuuję|sprawdzę|zrobię|wdrożę|poprawię|zmienię|usunę|uruchomię|przejdę|wprowadzę|zajmę|przygotuję|będę)',
    ],
    sequels: ['^^(potem|wtedy|następnie|po tym|na tej podstawie|dzięki temu)'],
    steps: [
      '(^|proszę) (uruchom|zaloguj|dodaj|ustaw|włącz|zainstaluj|zrestartuj|utwórz|otwórz|zapisz|wykonaj|nadaj|kliknij|zatwierdź|uruchomić|musisz)',
      '^proszę *ć',
    ],
    obstacles: [
      'nie (mam dostępu|mam uprawnień|mogę uruchomić|mogę wykonać|mogę tego)',
      '(nie dotarł*|nie otrzymałem|nie widzę załącznika)',
    ],
    assents: [
      '^(jeśli|jeżeli) ... (pasuje|odpowiada|się zgadzasz|jest ok|w porządku)',
      '^^(gdy|kiedy|jak) (tylko|już|) (to|się|) (zrobisz|dodasz|ustawisz|zalogujesz|uruchomisz|skończysz)',
    ],
    preferences: ['(polecam|rekomenduję|proponuję|sugeruję|skłaniam się|moja rekomendacja)'],
    dissents: ['(jeśli|jeżeli) (jednak|) (wolisz|wolałbyś|wolicie)'],
    addresses: ['(*esz|*asz|*isz|*ysz|ci|ciebie|twój|twoj*|mam)'],
    alternatives: ['(czy|albo|a może)'],
    stakes: ['(zanim|przed|plan*)'],
    vagueActs: ['(wyjaśni*|zmieni*|poprawi*|doda*|dostosowa*|pomóc|pomoc*|potrzebujesz|zrobi*)'],
    vagueThings: [
      '(coś|czegoś|czymś|cokolwiek|jakoś|jakiś fragment|jakąś część|jakiejś pomocy|jakieś zmiany|dalszej pomocy)',
    ],
    questionLists: ['(kilka|parę|dwa|trzy) (pytań|pytania|kwestii)'],
    recommendations: ['^^(jeśli tak|jeśli nie|od tego zależy|w zależności|potrzebuję)'],
    trials: ['(^|proszę) (spróbuj|sprawdź|odśwież|przetestuj|zobacz|zerknij)'],
    reportBacks: ['(i|a potem) (daj znać|daj mi znać|napisz mi|napisz o|powiedz|wklej wynik)'],
    contingencies: ['(jeśli|jeżeli|gdyby*|w razie)'],
    lookouts: ['(obserwuję|śledzę|pokaże nam|pokażą nam|dowiemy się)'],
    consents: [
      '(dopóki nie|aż|jak tylko|gdy|kiedy) (mi|) (potwierdzisz|zatwierdzisz|zdecydujesz|zaakceptujesz|dasz|wyrazisz)',
      '(bez|do) (czasu|) (twoj*|pan*) (wyraźn*|) (zgod*|potwierdzeni*|akceptacji|decyzji|ok|sygnał*)',
    ],

    holds: ['(nie *ę|nie *am|wstrzymuję|czekam|zatrzymuję|gotowy|gotowe do)'],

    waits: ['(czekam|poczekam|potrzebuję|brakuje mi|wstrzymuję się|będę potrzebować)'],

    yours: ['(od ciebie|na ciebie)'],

    possessives: ['(twoj*|twój|twoi*)'],

    gates: ['(jak tylko|gdy tylko|dopiero gdy) (mi|) *sz'],

    replies: ['(^|i|potem) (załącz|wrzuć|prześlij) ... (tutaj|tu)'],

    exemptions: [
      '(nie potrzebuję|nie czekam|nie brakuje|nic|niczego|jeśli|jeżeli|build*|pipeline*|ci|testy|wdrożenie)',
    ],

    deeds: ['*(łem|łam)'],

    samples: ['(przykłady|próbka|fragment|quiz|faq|ankiet*)'],

    habits: ['(od teraz|odtąd|w przyszłości|zawsze|nigdy)'],

    needs: ['(potrzebuję|brakuje mi) (jeszcze|tych danych|)$$'],

    unknowns: ['(niejasn*|niejednoznaczn*|wątpliwości|od odpowiedzi|zgadywać|jeszcze nie)'],

    completions: ['(gotowe|zrobione|zakończon*|ukończon*|skończyłem)$'],
    provisos: ['(gdy|kiedy|jeśli|dopóki|ale)'],
    unfinished: ['(nie|prawie) (jest|są|) (jeszcze|) (gotowe|zrobione|zakończon*|ukończon*|skończyłem)'],
  }),
};

export const plWords: OwnWords = {
  code: 'pl',
  marks: { stop: '.', comma: ', ', gap: ' ' },
  headings: {
    seconds: (count) =>
      `Przypomnienie, ${spelt(count, ['jedna', 'dwie'])} ${polish(count, ['sekunda', 'sekundy', 'sekund'])}`,
    minutes: (count) =>
      `Przypomnienie, ${spelt(count, ['jedna', 'dwie'])} ${polish(count, ['minuta', 'minuty', 'minut'])}`,
    hours: (count) =>
      `Przypomnienie, ${spelt(count, ['jedna', 'dwie'])} ${polish(count, ['godzina', 'godziny', 'godzin'])}`,
    welcome: 'Witaj ponownie',
  },
  colours: {
    red: 'czerwone okno',
    green: 'zielone okno',
    blue: 'niebieskie okno',
    orange: 'pomarańczowe okno',
    purple: 'fioletowe okno',
    yellow: 'żółte okno',
  },
  frame: {
    hey: 'Hej, {person}',
    heyAnyone: 'Hej',
    welcome: 'Witaj ponownie, {person}.',
    here: '{hey}, czeka na ciebie sesja {name}{where}{which}.',
    hereUnnamed: '{hey}, coś tu na ciebie czeka{where}{which}.',
    waiting: (count) =>
      `${spelt(count, ['jedna', 'dwie'])} ${polish(count, ['sesja czeka', 'sesje czekają', 'sesji czeka'])}`,
    session: 'Sesja {name}{where}{which}.',
    sessionUnnamed: 'Sesja{where}{which}.',
    note: 'Notatka{where}:',
    where: ' na maszynie {machine}',
    elsewhere: ' na innej maszynie',
    which: ', {colour}',
    question: 'Ma pytanie.',
  },
  needs: {
    who: {
      session: 'Sesja',
      subagent: 'Podagent',
      teammate: 'Członek zespołu {name}',
      someTeammate: 'Członek zespołu',
    },
    sentences: {
      run: '{who} chce uruchomić {what}.',
      edit: '{who} chce edytować {what}.',
      write: '{who} chce zapisać {what}.',
      read: '{who} chce odczytać {what}.',
      fetch: '{who} chce pobrać stronę z {what}.',
      connect: '{who} chce połączyć się z {what}.',
      use: '{who} chce użyć {what}.',
      permissionFor: '{who} prosi o zgodę na użycie {what}.',
      networkFor: '{who} prosi o połączenie z {what}.',
      search: '{who} chce poszukać w internecie.',
      plan: '{who} ma plan do przejrzenia.',
      question: '{who} ma do ciebie pytanie.',
      form: '{who} ma formularz do wypełnienia.',
      link: 'Serwer MCP prosi o otwarcie linku.',
      permission: '{who} potrzebuje twojej zgody.',
      input: '{who} czeka na twoją odpowiedź.',
      network: 'Polecenie w piaskownicy chce użyć sieci.',
    },
    unnamed: { command: 'polecenie', file: 'plik', web: 'internetu', network: 'siecią', tool: 'narzędzia' },
    piped: '{what} z potokiem do {shell}',
    toolOf: '{what} z {server}',
    andMore: '{what} i inne polecenia',
    andFiles: (count) => `{what} i jeszcze ${spelt(count, ['jeden'])} ${polish(count, ['plik', 'pliki', 'plików'])}`,
    or: ' czy ',
    moreQuestions: (count) => `I jeszcze ${spelt(count, ['jedno'])} ${polish(count, ['pytanie', 'pytania', 'pytań'])}.`,
    stopped: '{who} przerwał pracę: {cause}.',
    causes: {
      unknown: 'wystąpił błąd',
      promptTooLong: 'prompt jest za długi',
      fullContext: 'okno kontekstu jest pełne',
      tooLarge: 'żądanie jest za duże',
      outputLimit: 'osiągnięto limit długości odpowiedzi',
      rateLimit: 'za dużo żądań',
      usageLimit: 'osiągnięto limit użycia',
      budget: 'budżet się wyczerpał',
      billing: 'błąd rozliczeń',
      signIn: 'błąd logowania',
      account: 'problem z twoim kontem',
      model: 'model jest niedostępny',
      server: 'błąd serwera',
      connection: 'utracono połączenie',
      refused: 'żądanie zostało odrzucone',
      sandbox: 'błąd piaskownicy',
    },
  },
  screen: {
    labels: {
      input: 'Czeka na odpowiedź',
      permission: 'Czeka na zgodę',
      failure: 'Niepowodzenie',
      finished: 'Gotowe',
      notDelivered: 'Nie dostarczono',
      replyQueued: 'Odpowiedź w kolejce',
    },
    buttons: {
      approve: 'Zezwól',
      reply: 'Odpowiedz',
      replyField: 'Twoja odpowiedź',
      jump: 'Przejdź',
      close: 'Zamknij',
    },
    phone: {
      allow: 'Zezwól',
      deny: 'Odmów',
      delivered: 'Dostarczono',
      unconfirmed: 'Nie potwierdzono',
      tooLate: 'Za późno',
    },
    place: 'W {folder} (projekt {project})',
    linkDown: 'Brak połączenia z {link}',
    waited: {
      seconds: (count) => `Czeka ${count} ${polish(count, ['sekundę', 'sekundy', 'sekund'])}.`,
      minutes: (count) => `Czeka ${count} ${polish(count, ['minutę', 'minuty', 'minut'])}.`,
    },
  },
};

export const plSpeech: SpeechWords = {
  fillers: { link: 'link', hash: 'hash', secret: 'ukryta wartość', longName: 'długa nazwa', andOthers: 'i inne' },
  latin: { words: 'czy mam chcesz jest nie lub się na z w abym żebym oraz', letters: 'ąęłśżźćń' },
  signs: {
    pointers: 'to|ten|tę|tak|tego|kontynuować',
    plurals: 'te|tych|oba|obie',
    choices: 'któr*|wybierz|co wolisz',
    numbers: 'numerem',
    alternatives: 'lub|albo|ewentualnie',
    options: 'opcja|wariant|podejście|rozwiązanie',
    advice: 'polecam|rekomend*|propon*|propozycja|przyczyn*',
    proposals: 'rozwiązanie|problem|błąd|brakuje|mogę',
    asides: 'także|również|uwaga|zalety|wady',
    steps: 'krok|kroku|zadanie|faza|fazy|punkt',
    running: 'uruchom*',
    connectives: 'i|potem|następnie',
  },
};
