import type { OwnWords } from './own-words.ts';
import type { SpeechWords } from './speech-words.ts';
import type { Language } from './types.ts';

export const tr: Language = {
  code: 'tr',
  spaced: true,
  script: ['ğğ', 'ıı', 'şş'],
  markers:
    'bir için mi mu lütfen bekliyorum devam hangi hangisi bana misin misiniz musun musunuz edeyim gerekiyor sonra ' +
    'haber',
  abbreviations: ['örn', 'vb'],
  phrases: () => ({
    closers: [
      'başka (bir|) (şey*|soru*|konu*|iste*|yardım*) ... (mı|mi|mu|mü|miyim|misin|misiniz)$$',
      'nasıl yardımcı olabilirim',
      'çekinme*',
      '(sorun*|soru*|ihtiyac*) (olursa|varsa) ... (yaz*|söyle*|haber ver*|bildir*|sor*)$',
    ],
    rhetorical: ['^^(peki|) (neden|niçin)', '^^(sonuç|sebep|bu ne anlama geliyor)$$'],
    softOffers: [
      '(istersen|isterseniz|dilersen|dilerseniz|gerekirse|olursa|varsa|ederse|görürsen*|alırsan*|tekrarlarsa|çalışmazsa|gerekiyorsa)',
      '^^eğer',
      '(gerek yok|gerekmiyor)',
      '(bundan sonra|bundan böyle)',
    ],
    machineWaits: ['(bitmesini|tamamlanmasını) bekliyorum'],
    questions: [
      '(ister misin|ister misiniz|edeyim mi|edelim mi|yapayım mı|onaylıyor musun*)$$',
      '(*abilir|*ebilir|yazar|söyler|paylaşır|gönderir|atar|onaylar) (misin|misiniz|mısın|mısınız)$',
      '(*ayım|*eyim|*alım|*elim) (mı|mi)$',
    ],
    requests: [
      '(hangi*|bana) ... (söyle|söyleyin|bildir|bildirin|yaz|yazın|gönder|gönderin)$',
      '(yapıştır|yapıştırın|onaylayın|haber ver|haber verin)$',
      '(onayını*|cevabını*|yanıtını*|kararını*) bekliyorum',
      '(onaylarsan*|onay verirsen*|onayladığın*)',
      'lütfen ... (paylaş|paylaşın|belirt|belirtin|seç|seçin|onayla|gönderin|iletin|yanıtlayın|söyleyin|bildirin)$',
      '(çıktıyı|çıktısını|sonucu|sonucunu|hatayı|mesajını|logu|logları) ... (paylaş|paylaşın|gönder|gönderin|ilet|iletin)$',
      '(devam etmek|devam edebilmem|ilerlemek|başlamak|başlamadan) ... (ihtiyacım var|bilmem gerek*|onayın* gerek*|lazım)',
      '(devam edemiyorum|devam edemem|ilerleyemiyorum|takıldım|onayına ihtiyacım|onayınıza ihtiyacım|karar senin|karar sizin)',
      '(kendin|kendiniz|senin|sizin) ... (*man|*men|*manız|*meniz) (gerek*|lazım)',
      '^^(devam etmek|onaylamak) için _ (yaz|yazın)',
      '(onay ver|onay verin)$',
      '(devam etmek|devam etmem|onaylamak|başlamam) için (evet|tamam|devam) (yaz|yazın|de|deyin)',
      '(senin kararın|sizin kararınız|sana kalmış|size kalmış|sıra sende|sıra sizde)$',
    ],
    answers: ['^^(çünkü|sebebi|nedeni)', '^^(evet|hayır|pek değil|çok az|neredeyse hiç|aksine)$'],
    blockers: ['(paylaşırsan*|gönderirsen*|söylersen*|belirtirsen*|iletirsen*|yapıştırırsan*)'],
    promises: [
      '(*acağım|*eceğim|başlıyorum|başlarım|başlayayım|ediyorum|ederim|edeyim|yaparım|yapayım|uygularım|uyguluyorum|değiştiririm|silerim|geçiyorum)',
    ],
    sequels: ['^^(sonra|ardından|sonrasında|buna göre|ona göre|böylece)'],
    steps: [
      '(çalıştır|çalıştırın|giriş yap|giriş yapın|ekle|ekleyin|ayarla|ayarlayın|etkinleştirin|kurun|yükleyin|başlat|başlatın|oluşturun|açın|kaydedin|tıkla|tıklayın)$',
      '^lütfen',
    ],
    obstacles: [
      '(erişimim yok|yetkim yok|iznim yok|çalıştıramıyorum|erişemiyorum|yapamıyorum)',
      '(ulaşmadı|bana gelmedi)',
    ],
    assents: ['(uygunsa|uyarsa|tamamsa|onaylıyorsan*|katılıyorsan*|yaptığında|yaptığınızda|eklediğinde|eklediğinizde)'],
    preferences: ['(öneririm|öneriyorum|önerim|tavsiyem|tavsiye ederim)'],
    dissents: ['(tercih edersen*|tercih ediyorsan*)'],
    addresses: ['(*sun|*sunuz|*sın|*sınız|*sin|*siniz|*sün|*sünüz|sen|siz|sence|sizce|senin|sizin)'],
    alternatives: ['(yoksa|ya da)'],
    stakes: ['(önce|plan*)'],
    vagueActs: ['(açıkla*|değiştir*|düzelt*|ekle*|yardım*|istediğin*)'],
    vagueThings: ['(bir şey|bir yer|bir kısım|bir nokta|herhangi bir)'],
    leadIns: ['(ne değişti|nasıl çalışır|nasıl çalışıyor|ne oldu|nedir)$$'],
    questionLists: ['(birkaç|iki|üç) (sorum|soru)'],
    recommendations: ['^^(öyleyse|değilse|buna bağlı|cevaba göre)'],
    withdrawals: ['^^(boş ver|boşver|gerek kalmadı)'],
    trials: [
      '(dene|deneyin|deneyip|kontrol et|kontrol edin|kontrol edip|yenile|yenileyin|test et|test edin|test edip|çalıştırıp)',
    ],
    reportBacks: ['(söyle|söyleyin|bildir|bildirin|paylaş|paylaşın|bana yaz|bana yazın)$'],
    lookouts: ['(izliyorum|takip ediyorum|bize gösterecek|anlayacağız|göreceğiz)'],
    consents: [
      '(onayın*|iznin*|onay*|teyidin*) (olmadan|almadan|gelmeden|gelene kadar|verene kadar|vermeden|gelince|verince)',
    ],

    holds: ['(*mıyorum|*miyorum|*muyorum|*müyorum|bekliyorum|duruyorum|bekletiyorum|hazırım)'],

    waits: ['(bekliyorum|bekleyeceğim|beklemedeyim|ihtiyacım var|ihtiyacım olacak|bana lazım)'],

    yours: ['(sizden|senden|sizin|senin|*nızı|*nizi|*nuzu|*nüzü|*nıza|*nize|*nuza|*nüze)'],

    gates: ['(siz|sen) ... (*ınca|*ince|*unca|*ünce|*tan sonra|*ten sonra)'],

    replies: ['buraya (yükle|yükleyin|bırakın)$'],

    exemptions: ['(eğer|yok|derleme*|pipeline*|ci|testler*|bitmesini|tamamlanmasını)'],

    deeds: ['*(dım|dim|dum|düm|tım|tim|tum|tüm)'],

    samples: ['(örnekler*|alıntı|quiz|sss|anket*)'],

    habits: ['(bundan sonra|bundan böyle|artık|her zaman|asla)'],

    needs: ['(ihtiyacım var|ihtiyacım olanlar|bana gerekenler|bana şunlar lazım|bana şunlar gerekiyor)$$'],

    unknowns: ['(belirsiz*|net değil|cevaplara|yanıtlara|cevaba|tahmin etmek|henüz)'],

    completions: ['(tamamlandı|tamamladım|bitti|bitirdim|hepsi hazır)$'],
    provisos: ['(ama|fakat|ancak|eğer)'],
    unfinished: ['(tamamlanmadı|bitmedi|neredeyse bitti)'],
  }),
};

export const trWords: OwnWords = {
  code: 'tr',
  marks: { stop: '.', comma: ', ', gap: ' ' },
  headings: {
    seconds: (count) => `${count} saniye hatırlatması`,
    minutes: (count) => `${count} dakika hatırlatması`,
    hours: (count) => `${count} saat hatırlatması`,
    welcome: 'Tekrar hoş geldin',
  },
  colours: { red: 'kırmızı', green: 'yeşil', blue: 'mavi', orange: 'turuncu', purple: 'mor', yellow: 'sarı' },
  frame: {
    hey: 'Merhaba {person}',
    heyAnyone: 'Merhaba',
    welcome: 'Tekrar hoş geldin, {person}.',
    here: '{hey}, {where}{name} oturumu seni bekliyor{which}.',
    hereUnnamed: '{hey}, burada {where}bekleniyorsun{which}.',
    waiting: (count) => `${count} oturum bekliyor`,
    session: '{where}{name} oturumu{which}.',
    sessionUnnamed: '{where}Bir oturum{which}.',
    note: '{where}Bir not:',
    where: '{machine} makinesinde ',
    elsewhere: 'başka bir makinede ',
    which: ', {colour} pencerede',
    question: 'Bir sorusu var.',
  },
  needs: {
    who: { session: 'Oturum', subagent: 'Bir alt ajan', teammate: 'Ekip üyesi {name}', someTeammate: 'Bir ekip üyesi' },
    sentences: {
      run: '{who} şunu çalıştırmak istiyor: {what}.',
      edit: '{who} şunu düzenlemek istiyor: {what}.',
      write: '{who} şunu yazmak istiyor: {what}.',
      read: '{who} şunu okumak istiyor: {what}.',
      fetch: '{who}, {what} üzerinden bir sayfa almak istiyor.',
      connect: '{who}, {what} ile bağlantı kurmak istiyor.',
      use: '{who} şunu kullanmak istiyor: {what}.',
      permissionFor: '{who}, {what} için izin istiyor.',
      networkFor: '{who}, {what} için erişim izni istiyor.',
      search: '{who} internette arama yapmak istiyor.',
      plan: '{who} bir planı incelemeni istiyor.',
      question: '{who} sana bir soru soruyor.',
      form: '{who} bir formu doldurmanı istiyor.',
      link: 'Bir MCP sunucusu bir bağlantıyı açmanı istiyor.',
      permission: '{who} iznini bekliyor.',
      input: '{who} yanıtını bekliyor.',
      network: 'Korumalı alandaki bir komut ağı kullanmak istiyor.',
    },
    unnamed: { command: 'bir komut', file: 'bir dosya', web: 'internet', network: 'ağ', tool: 'bir araç' },
    piped: 'çıktısı {shell} ile çalıştırılan {what}',
    toolOf: '{server} sunucusundan {what}',
    andMore: '{what} ve başka komutlar',
    andFiles: (count) => `{what} ve ${count} dosya daha`,
    or: ' ya da ',
    moreQuestions: (count) => `${count} soru daha var.`,
    stopped: '{who} durdu: {cause}.',
    causes: {
      unknown: 'bir hata oluştu',
      promptTooLong: 'istem çok uzun',
      fullContext: 'bağlam penceresi doldu',
      tooLarge: 'istek çok büyük',
      outputLimit: 'çıktı sınırına ulaşıldı',
      rateLimit: 'istek sınırı aşıldı',
      usageLimit: 'kullanım sınırına ulaşıldı',
      budget: 'bütçe tükendi',
      billing: 'faturalandırma hatası',
      signIn: 'oturum açma hatası',
      account: 'hesabında bir sorun var',
      model: 'model kullanılamıyor',
      server: 'sunucu hatası',
      connection: 'bağlantı koptu',
      refused: 'istek reddedildi',
      sandbox: 'korumalı alan hatası',
    },
  },
  screen: {
    labels: {
      input: 'Yanıtın gerekiyor',
      permission: 'İznin gerekiyor',
      failure: 'Başarısız oldu',
      finished: 'Bitti',
      notDelivered: 'İletilemedi',
      replyQueued: 'Yanıt sırada',
    },
    buttons: { approve: 'Onayla', reply: 'Yanıtla', replyField: 'Yanıtın', jump: 'Git', close: 'Kapat' },
    phone: {
      allow: 'İzin ver',
      deny: 'Reddet',
      delivered: 'İletildi',
      unconfirmed: 'Doğrulanmadı',
      tooLate: 'Çok geç',
    },
    place: 'Klasör: {folder} (proje: {project})',
    linkDown: '{link} bağlantısı kesildi',
    waited: {
      seconds: (count) => `${count} saniyedir bekliyor.`,
      minutes: (count) => `${count} dakikadır bekliyor.`,
    },
  },
};

export const trSpeech: SpeechWords = {
  fillers: {
    link: 'bir bağlantı',
    hash: 'bir karma',
    secret: 'saklı bir değer',
    longName: 'uzun bir ad',
    andOthers: 've diğerleri',
  },
  latin: { words: 'bir için mi mu mü ve veya ile bu lütfen misiniz miyim', letters: 'ığş' },
  signs: {
    pointers: 'bu|bunu|onu|böyle|devam',
    plurals: 'bunlar*|ikisi*',
    choices: 'hangi*|seçin|seçer*',
    numbers: 'numarasıyla',
    alternatives: 'veya|yoksa|ya da',
    options: 'seçenek|yaklaşım|yöntem|çözüm',
    advice: 'öner*|neden*|sebep*',
    proposals: 'çözüm*|sorun*|hata*|eksik',
    asides: 'ayrıca|bu arada|artılar*|eksiler*',
    steps: 'adım|görev|aşama|madde',
    running: 'çalıştır*',
    connectives: 've|sonra',
  },
};
