import type { Language } from './types.ts';

export const tr: Language = {
  code: 'tr',
  spaced: true,
  script: ['ğğ', 'ıı', 'şş'],
  markers: 'bir için mi mu lütfen bekliyorum',
  abbreviations: ['örn', 'vb'],
  phrases: () => ({
    closers: [
      'başka (bir|) (şey*|soru*|konu*|iste*|yardım*) ... (mı|mi|mu|mü|miyim|misin|misiniz)$$',
      'nasıl yardımcı olabilirim',
      'çekinme*',
    ],
    rhetorical: ['^^(peki|) (neden|niçin)'],
    softOffers: ['(istersen|isterseniz|dilersen|dilerseniz|gerekirse|olursa|varsa|ederse)', '^^eğer'],
    machineWaits: ['(bitmesini|tamamlanmasını) bekliyorum'],
    questions: ['(ister misin|ister misiniz|edeyim mi|edelim mi|yapayım mı|onaylıyor musun*)$$'],
    requests: [
      '(hangi*|bana) ... (söyle|söyleyin|bildir|bildirin|yaz|yazın|gönder|gönderin)$',
      '(yapıştır|yapıştırın|onaylayın|haber ver|haber verin)$',
      '(onayını*|cevabını*|yanıtını*|kararını*) bekliyorum',
      '(onaylarsan*|onay verirsen*|onayladığın*)',
    ],
    answers: ['^^(çünkü|sebebi|nedeni)'],
    pointers: ['(hangi*|bunu|böyle)'],
    completions: ['(tamamlandı|tamamladım|bitti|bitirdim|hepsi hazır)$'],
    provisos: ['(ama|fakat|ancak|eğer)'],
    unfinished: ['(tamamlanmadı|bitmedi|neredeyse bitti)'],
  }),
};
