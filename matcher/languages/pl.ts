import type { Language } from './types.ts';

export const pl: Language = {
  code: 'pl',
  spaced: true,
  // Letters that the other Latin tables lack, since a short Polish sentence may have no common word.
  script: ['ąć', 'ęę', 'łń', 'śś', 'źż'],
  markers: 'czy jest nie lub masz mam chcesz podaj wklej czekam wybierz',
  abbreviations: ['np', 'tzn', 'tj', 'tzw', 'm.in', 'ew'],
  phrases: () => ({
    blockers: [
      '(jeśli|jeżeli) (się zgadzasz|akceptujesz|zatwierdzasz|zatwierdzisz|potwierdzisz) ... (zacznę|przejdę|zaczynam|wdrożę|ruszam)',
      '^^(czy|) (chcesz|mam) ... (czy|albo|lub) ... (jeszcze|pytania)',
    ],
    closers: [
      '(coś jeszcze|czymś jeszcze|czegoś jeszcze|jeszcze coś|jeszcze czegoś)$$',
      '(czymś jeszcze|jeszcze w czymś|jeszcze jakoś) ... pomóc',
      '(jak|w czym) (jeszcze|) mogę ... pomóc',
      '(jakieś|inne|dodatkowe) pytania',
      '(daj|dajcie|dać) (mi|) znać (jeśli|jeżeli|gdyby*|w razie)',
    ],
    rhetorical: ['^^(a|ale|) (dlaczego|czemu)', '^^(efekt|wynik|powód|przyczyna)$$', '^^co to (oznacza|znaczy)'],
    softOffers: ['^^(a|ale|) (jeśli|jeżeli|gdyby*|w razie)', '(jeśli|jeżeli) (chcesz|wolisz|potrzebujesz|trzeba)'],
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
    ],
    leadIns: ['^^(a|ale|więc|) (co się|jak to działa|co jeśli|czym jest)'],
    answers: ['^^(bo|ponieważ|dlatego że|otóż|odpowiedź)', '^^(tak|nie)$'],
    withdrawals: ['^^nieważne'],
    pointers: ['(któr*|ten|te|tak)'],
    completions: ['(gotowe|zrobione|zakończon*|ukończon*|skończyłem)$'],
    provisos: ['(gdy|kiedy|jeśli|dopóki|ale)'],
    unfinished: ['(nie|prawie) (jest|są|) (jeszcze|) (gotowe|zrobione|zakończon*|ukończon*|skończyłem)'],
  }),
};
