// What is added to a question so that it can be answered from the next room.
import { describe, expect, test } from 'vitest';
import { matchMessage } from '../../matcher/index.ts';
import { LANGUAGES, SPEECH_WORDS } from '../../matcher/languages/index.ts';
import { SPOKEN_BUDGET } from '../../matcher/limits.ts';
import { forOthers } from '../../matcher/private.ts';

/** Each must be spoken whole. */
const POINTING = [
  'Der Patch löscht die Audit-Tabelle. Bist du damit auch für Staging einverstanden?',
  'The patch drops the audit table. Do you want me to apply it to staging?',
  'El parche borra la tabla de auditoría. ¿Aplico esto también en el entorno de pruebas?',
  "Le correctif supprime la table d'audit. J'applique ça aussi en préproduction ?",
  'La patch elimina la tabella di audit. Applico questo anche in staging, che dici?',
  '- SQLite\n- PostgreSQL\n\nどちらにしますか？',
  '- SQLite\n- PostgreSQL\n\n어느 쪽으로 할까요?',
  'Poprawka usuwa tabelę audytu. Czy mam wdrożyć ten wariant na staging?',
  'O patch apaga a tabela de auditoria. Aplico isso também em homologação?',
  'Патч удаляет таблицу аудита. Применить это и на тестовом стенде?',
  'Yama denetim tablosunu siliyor. Bunu test ortamına da uygulayayım mı?',
  'Патч видаляє таблицю аудиту. Застосувати це й на тестовому стенді?',
  'Bản vá sẽ xóa bảng kiểm toán. Áp dụng thay đổi này lên staging luôn nhé?',
  '- SQLite\n- PostgreSQL\n\n用哪个？',
  '- 删除旧索引\n- 重建缓存\n\n这样可以吗？',
];

const spoken = (text: string) => matchMessage(text).tail;
const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
const FENCE = '```';
const CODE = `${FENCE}js\nconst zone = local();\n${FENCE}`;

describe('what "it" is', () => {
  test.each([
    ['The export fails because the date is parsed in local time.', 'The other tests pass.', 'Shall I fix it?'],
    ['원인은 날짜를 현지 시간으로 해석하기 때문입니다.', '참고로 다른 테스트는 통과합니다.', '고칠까요?'],
    ['原因は日付を現地時間で解釈していることです。', 'なお、他のテストは通っています。', '修正しますか？'],
    ['原因是日期按本地时间解析了。', '另外，其他测试都通过了。', '要修复吗？'],
    ['Причина в том, что дата читается в местном времени.', 'Кстати, остальные тесты проходят.', 'Исправить это?'],
    ['La causa es que la fecha se lee en hora local.', 'Además, las otras pruebas pasan.', '¿Lo arreglo?'],
    [
      'Die Ursache ist, dass das Datum in Ortszeit gelesen wird.',
      'Übrigens laufen die anderen Tests.',
      'Soll ich das beheben?',
    ],
  ])('is the cause and not the aside: %s', (cause, aside, ask) => {
    expect(spoken(`${cause}\n\n${CODE}\n\n${aside}\n\n${ask}`)).toBe(`${cause} ${ask}`);
  });

  test.each(POINTING)('is what the question points at: %j', (text) => {
    expect(letters(spoken(text))).toBe(letters(text));
  });

  test.each([
    [
      'Still open:\n- The oven timer drifts\n- The scale rounds down\n\nWant me to fix these?',
      'The oven timer drifts. The scale rounds down. Want me to fix these?',
    ],
    [
      '1. Weigh the flour\n2. Feed the starter\n3. Heat the oven\n\nWant me to start with step 2?',
      '2: Feed the starter. Want me to start with step 2?',
    ],
    [
      '- **Q-1**: the size of a batch\n- **Q-2**: the price of rye\n\nShould I settle Q-2 next?',
      'Q-2: the price of rye. Should I settle Q-2 next?',
    ],
    [
      '| Oven | Works | Needs |\n|---|---|---|\n| Left | no | A new fuse |\n| Right | no | Cleaning |\n\nDoes that look right?',
      'Left, A new fuse. Right, Cleaning. Does that look right?',
    ],
    [
      '1. Open the oven log and copy the line that begins with:\n   - "heat" - paste it here.',
      'Open the oven log and copy the line that begins with: "heat" - paste it here.',
    ],
    [`Could you run this:\n\n${FENCE}sh\nmake loaves\n${FENCE}`, 'Could you run this: make loaves'],
  ])('may be in a list, a table or a command: %j', (text, line) => {
    expect(spoken(text)).toBe(line);
  });

  test.each([
    'Want me to add this to the autumn menu as a second breakfast special?',
    'Want me to proceed with this refactor and write a test for the proofing timer?',
    'Want me to commit and push it, and should the wholesale prices follow as in #2?',
  ])('is added however much the question goes on to say: %s', (ask) => {
    const lead = 'I would weigh the rye flour in one shared function.';
    expect(spoken(`1. Round the totals\n2. Raise the prices\n\n${lead} ${ask}`)).toBe(`${lead} ${ask}`);
  });

  test.each([
    'Please run these trials and send me the oven log afterwards.',
    'Can you try the baking steps above and send me the oven log?',
  ])('is added to a request that points at steps: %s', (ask) => {
    expect(spoken(`1. Heat the left oven\n2. Bake one loaf\n\n${ask}`)).toBe(
      `Heat the left oven. Bake one loaf. ${ask}`,
    );
  });

  test('may be a short recommendation, with the option that it names', () => {
    const options = '**Option A: Bake tonight**\n\n**Option B: Freeze the dough**\n\nI recommend B.';
    expect(spoken(`${options}\n\nThe freezer was serviced last week and has plenty of room.\n\nThoughts?`)).toMatch(
      /Freeze the dough.*I recommend B.*Thoughts\?$/,
    );
  });

  test('is never the second half of an alternative', () => {
    const lead = 'The rye loaves can move to the left oven.';
    const text = `${lead}\n\nOr the morning shift can keep both ovens running until noon.\n\nShall I do it?`;
    expect(spoken(text)).toBe(`${lead} Shall I do it?`);
  });

  test('is not added to a question that says it', () => {
    const ask = 'Should I move the invoice export to the nightly job?';
    expect(spoken(`The export fails because the date is parsed in local time.\n\n${ask}`)).toBe(ask);
  });
});

describe('a sentence of context that is too long', () => {
  const WHY = 'because the morning shift then finds everything ready and the first customers get their bread warm';

  test.each([
    [
      'starts after its announcement',
      `So my answer to your earlier question comes to: bake the rye loaves at night, ${WHY}, ${WHY}.`,
      /^bake the rye loaves at night/,
    ],
    [
      'starts at its proposal',
      `The mill wrote back about the delivery and all is well, ${WHY} — and I'd move the rye order to Monday.`,
      /^I'd move the rye order to Monday\. /,
    ],
    [
      'keeps a start that is a statement',
      `The night baker loads the left oven twice: once at two and once at four, ${WHY}, ${WHY}.`,
      /^The night baker loads the left oven twice/,
    ],
    [
      'keeps the bracket that explains a label',
      `I recommend B (night baking) for the shop (as we said in May), ${WHY}, ${WHY}.`,
      /^I recommend B \(night baking\) for the shop, /,
    ],
  ])('%s', (_kind, sentence, start) => {
    expect(spoken(`${sentence} Shall I do it?`)).toMatch(start);
  });
});

describe('the context of an ask', () => {
  const UNTRACKED = 'The price list for the market stall is still untracked.';
  const DIFF = `${FENCE}diff\n--- a/oven.ts\n+++ b/oven.ts\n-heat(200)\n+heat(220)\n${FENCE}`;

  test.each([
    [
      'is the steps and not their estimate',
      '1. Weigh the flour\n2. Feed the starter\n\nMaybe two hours of kitchen time overall.\n\nWant me to do it?',
      'Weigh the flour. Feed the starter. Want me to do it?',
    ],
    [
      'is the proposal and not what was ruled out',
      '**Fix the price label on the rye shelf by the door.**\n\nI would not repaint the whole shop front.\n\nShall I do it?',
      'Fix the price label on the rye shelf by the door. Shall I do it?',
    ],
    [
      'takes a second sentence where there is room',
      'The mill keeps our old address on file. Their van reaches the wrong street every Monday. Want me to do it?',
      'The mill keeps our old address on file. Their van reaches the wrong street every Monday. Want me to do it?',
    ],
    [
      'takes an earlier recommendation as its second sentence',
      'I recommend night baking for rye.\n\nGood.\n\nFine.\n\nSure.\n\nThe van could leave the yard at five. Thoughts?',
      'I recommend night baking for rye. The van could leave the yard at five. Thoughts?',
    ],
    [
      'is added for "that"',
      `${UNTRACKED} Should I add that to the release branch as well?`,
      `${UNTRACKED} Should I add that to the release branch as well?`,
    ],
    [
      'is added for a pointer with only a kind of thing',
      'One oven can bake both doughs.\n\nShould I rewrite the weekly rota around this simplification?',
      'One oven can bake both doughs. Should I rewrite the weekly rota around this simplification?',
    ],
    [
      'is not added where the pointer comes with a name',
      `${UNTRACKED}\n\nShould I write release notes covering these oven timer fixes?`,
      'Should I write release notes covering these oven timer fixes?',
    ],
    [
      'comes before the detail that follows a choice',
      'The oven timer drifts by a minute. Want me to fix it now, or file a ticket?\n- Swap the clock\n- Patch the driver',
      'The oven timer drifts by a minute. Want me to fix it now, or file a ticket?',
    ],
    [
      'is the command that is to be run',
      `${FENCE}sh\nmill login\n${FENCE}\n\nThe order form opens afterwards in the browser.\n\nCould you run it?`,
      'mill login. Could you run it?',
    ],
    ['is the file of a diff', `${DIFF}\n\nApply it?`, 'oven.ts. Apply it?'],
    [
      'is the item that a bracket numbers',
      '1. Clean the oven\n2. Order rye\n\nShould I schedule (2) for the Monday morning shift?',
      '2: Order rye. Should I schedule (2) for the Monday morning shift?',
    ],
    [
      'has what a bare title leads into',
      '1. Today:\n   - Order rye\n2. Friday:\n   - Clean the oven\n\nWhich one?',
      'Today: Order rye. Friday: Clean the oven. Which one?',
    ],
    [
      'is the options in prose and not a checklist',
      'We could open on Sundays or deliver to cafés.\n\n- [ ] Rent paid\n- [ ] Oven serviced\n\nWhich one?',
      'We could open on Sundays or deliver to cafés. Which one?',
    ],
  ])('%s', (_kind, text, line) => {
    expect(spoken(text)).toBe(line);
  });

  test.each([
    `${FENCE}sh\nmill login --password crumpet99\n${FENCE}\n\nCould you run it?`,
    '| Password | Used |\n|---|---|\n| crumpet99 | yes |\n| crumpet98 | no |\n\nShall I apply these?',
  ])('holds no secret, and no list of hidden ones: %j', (text) => {
    const { tail, written = '' } = matchMessage(text);
    expect(tail).toMatch(/\?$/);
    expect(tail + written).not.toMatch(/crumpet|a secret\. a secret/);
  });

  test('leaves each of a few long options its substance', () => {
    const names = [
      'Ask the mill on the river road to deliver twice a week',
      'Ask the mill on the river road to deliver larger sacks',
      'Ask the mill on the river road to deliver before dawn',
    ];
    const ask = 'Which of these would you like me to put into the letter?';
    expect(spoken(`${names.map((name) => `- ${name}`).join('\n')}\n\n${ask}`)).toBe(`${names.join('. ')}. ${ask}`);
  });
});

describe('the options', () => {
  test.each([
    ['Keep the cache in memory', 'Move the cache to Redis', 'I recommend option 2.', 'Which would you like?'],
    ['Caché en memoria', 'Caché en Redis', 'Recomiendo la opción 2.', '¿Cuál prefieres?'],
    ['Хранить кеш в памяти', 'Перенести кеш в Redis', 'Рекомендую вариант 2.', 'Какой выбрать?'],
    ['メモリに保存する', 'Redisに移す', '案2をおすすめします。', 'どちらにしますか？'],
    ['메모리에 저장', 'Redis로 이동', '방법 2를 추천합니다.', '어느 쪽으로 할까요?'],
    ['缓存放在内存里', '缓存移到 Redis', '推荐方案 2。', '你选哪个？'],
  ])('are said with their numbers: %s', (one, two, advice, ask) => {
    expect(spoken(`1. ${one}\n2. ${two}\n\n${advice} ${ask}`)).toBe(`1: ${one}. 2: ${two}. ${advice} ${ask}`);
  });

  test.each([
    ['Option', 'Bake tonight', 'Freeze the dough', 'Which do you prefer?'],
    ['Opção', 'Assar hoje', 'Congelar a massa', 'Qual você prefere?'],
    ['Вариант', 'Испечь сегодня', 'Заморозить тесто', 'Какой выбрать?'],
    ['方案', '今晚就烤', '把面团冷冻', '你选哪个？'],
  ])('that are only labels get the words under them: %s', (word, one, two, ask) => {
    expect(spoken(`### ${word} A\n\n${one}\n\n### ${word} B\n\n${two}\n\n${ask}`)).toBe(
      `${word} A: ${one}. ${word} B: ${two}. ${ask}`,
    );
  });

  test('that only count other items come with those items', () => {
    const items = '1. Clean the oven\n2. Order rye\n3. Paint the shop';
    expect(spoken(`${items}\n\nWant me to:\n- (a) do 1 and 2, or\n- (b) do only 3?`)).toBe(
      '1: Clean the oven. 2: Order rye. 3: Paint the shop. Want me to: A: do 1 and 2, or B: do only 3?',
    );
  });

  test.each([
    'Which password should I use?\n\n1. Tiger12\n2. `Lion34!`',
    '- Tiger12 (the old one)\n- Lion34!\n\nWhich password?',
    'Welches Passwort soll ich nehmen?\n- Tiger12\n- Lion34!',
  ])('are hidden where they are passwords: %j', (text) => {
    const { tail, written = '' } = matchMessage(text);
    expect(tail).toMatch(/passwor/i);
    expect(tail + written).not.toMatch(/Tiger|Lion/);
  });

  test('of a question about passwords are said where they are plain words', () => {
    expect(spoken('Which password hash?\n- bcrypt\n- scrypt')).toBe('Which password hash? bcrypt. scrypt');
  });

  test('that only name lettered options come with those', () => {
    const lettered =
      '**Option A: Bake tonight**\n\n**Option B: Freeze the dough**\n\nOption A is quick. Option B is cheap.';
    expect(spoken(`${lettered}\n\nWant me to:\n1. Try option A first, or\n2. Go straight to option B?`)).toMatch(
      /Bake tonight.*Freeze the dough.*Try option A first/,
    );
  });

  test('come without their pros and cons', () => {
    const details = '- Pros: simple\n- Cons: slow';
    expect(spoken(`**Option A: Poll**\n${details}\n\n**Option B: Push**\n${details}\n\nWhich one?`)).toBe(
      'Option A: Poll. Option B: Push. Which one?',
    );
  });

  test('keep the "or" that makes them a choice', () => {
    expect(spoken('Want me to:\n- bake tonight, or\n- freeze the dough?')).toBe(
      'Want me to: bake tonight, or freeze the dough?',
    );
  });

  test('inside one long sentence are each named', () => {
    const why = 'because the morning shift then finds everything ready and the first customers get their bread warm';
    const line = spoken(
      `We can (a) bake the rye loaves tonight, ${why}, or (b) freeze the dough, ${why}.\n\nWhich one?`,
    );
    expect(line).toMatch(/\(a\) bake the rye loaves tonight.*\(b\) freeze the dough.* Which one\?$/);
  });

  test('may be the rows of a table', () => {
    expect(spoken('| Option | Cost |\n|---|---|\n| Rent an oven | low |\n| Buy an oven | high |\n\nWhich one?')).toBe(
      'Rent an oven. Buy an oven. Which one?',
    );
  });

  test('are cut to fit, while the question is not', () => {
    const why = 'so that the morning shift finds everything ready and the first customers get their bread warm';
    const names = ['Bake the rye loaves tonight', 'Freeze the dough', 'Order from the mill'];
    const ask = 'Which of these would you like?';
    const line = spoken(`${names.map((name) => `- ${name}, ${why}`).join('\n')}\n\n${ask}`);
    for (const words of [...names, ask]) expect(line).toContain(words);
    expect(line.length).toBeLessThanOrEqual(SPOKEN_BUDGET * 1.3);
  });
});

describe('two things that would sound alike', () => {
  test.each([
    ['Should I edit src/client/index.ts or src/server/index.ts?', 'Should I edit client/index.ts or server/index.ts?'],
    ['Should I edit app/web/src/main.ts or app/api/src/main.ts?', 'Should I edit web/main.ts or api/main.ts?'],
    [
      'Should I merge https://example.com/o/r/pull/12 or https://example.com/o/r/pull/15?',
      'Should I merge pull 12 or pull 15?',
    ],
    [
      'Should I use https://eu.example.com/v1 or https://us.example.com/v1?',
      'Should I use eu.example.com or us.example.com?',
    ],
    ['¿Edito src/cliente/index.ts o src/servidor/index.ts?', '¿Edito cliente/index.ts o servidor/index.ts?'],
    ['要改src/client/index.ts还是src/server/index.ts？', '要改client/index.ts还是server/index.ts？'],
    ['Открыть https://example.com/docs/rye или https://example.com/docs/oat?', 'Открыть rye или oat?'],
  ])('are told apart: %s', (text, line) => {
    expect(spoken(text)).toBe(line);
  });

  test.each([
    ['http://localhost:<port>', 'localhost'],
    ['http://localhost/menu', 'localhost'],
    ['http://localhost.example.com/menu', 'a link'],
    ['http://localhost:1234@example.com/menu', 'a link'],
  ])('include a link to this machine and any other: %s', (link, name) => {
    expect(spoken(`Should I serve the menu on \`${link}\` today?`)).toBe(`Should I serve the menu on ${name} today?`);
  });

  test('are not told apart by what lets their holder in', () => {
    const line = spoken(
      'Should I call https://example.com/hook?sig=q7Zk2LmX or https://example.com/hook?sig=w3Yt8RnB?',
    );
    expect(line).toMatch(/^Should I call /);
    expect(line).not.toMatch(/q7Zk|w3Yt/);
  });
});

describe('what is left out', () => {
  test.each([
    ['I would change the install steps in the README.', 'Shall I apply it?'],
    ['README のインストール手順を変更する提案です。', '適用しますか？'],
    ['Предлагаю изменить шаги установки в README.', 'Применить это?'],
  ])('the lines of a diff that holds a fence: %s', (lead, ask) => {
    const diff = `${FENCE}diff\n ${FENCE}sh\n-npm install rye\n+npm install oat\n ${FENCE}\n+Then bake.\n${FENCE}`;
    const sample = `${FENCE}markdown\n# Rye\n${FENCE}diff\n- old line\n+ new line\n${FENCE}\n- more\n${FENCE}`;
    for (const block of [diff, sample]) expect(spoken(`${lead}\n\n${block}\n\n${ask}`)).toBe(`${lead} ${ask}`);
  });

  test.each([
    ['Should I close WEB-12, WEB-15, WEB-31 and WEB-40?', 'Should I close WEB-12 and others?'],
    ['¿Quieres que cierre WEB-12, WEB-15 y WEB-31?', '¿Quieres que cierre WEB-12 y otros?'],
    ['WEB-12、WEB-15、WEB-31を閉じますか？', 'WEB-12 などを閉じますか？'],
    ['Should I close WEB-12 or WEB-15?', 'Should I close WEB-12 or WEB-15?'],
  ])('a run of ticket codes: %s', (text, line) => {
    expect(spoken(text)).toBe(line);
  });

  test.each([
    ['Should I open %?', 'a link'],
    ['Soll ich % öffnen?', 'ein Link'],
    ['¿Quieres que abra %?', 'un enlace'],
    ['Veux-tu que je lise % ?', 'un lien'],
    ['Vuoi che apra %?', 'un link'],
    ['% を開きますか？', 'リンク'],
    ['% 를 열어볼까요?', '링크'],
    ['Czy mam otworzyć %?', 'link'],
    ['Você quer que eu abra %?', 'um link'],
    ['Мне открыть %?', 'ссылка'],
    ['% adresini açayım mı?', 'bir bağlantı'],
    ['Мені відкрити %?', 'посилання'],
    ['Bạn có muốn tôi mở % không?', 'một liên kết'],
    ['要打开 % 吗？', '链接'],
  ])('English words for a link: %s', (text, filler) => {
    expect(spoken(text.replace('%', 'https://example.com/menu'))).toBe(text.replace('%', filler));
  });

  test.each([
    ['TOKEN=crumpet を使いますか？', 'TOKEN= 非表示の値 を使いますか？'],
    ['Мне откатить 3fa9c1e?', 'Мне откатить хеш?'],
  ])('English words for a secret or a hash: %s', (text, line) => {
    expect(spoken(text)).toBe(line);
  });
});

test.each(LANGUAGES)('$code has words for the ear, and its word for a secret is not hidden again', ({ code }) => {
  const line = `password: ${SPEECH_WORDS[code].fillers.secret} today`;
  expect(forOthers(line)).toBe(line);
});
