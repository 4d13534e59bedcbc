import { expect, test } from 'vitest';
import { languageRuns } from '../../matcher/identify.ts';

const languages = (text, preferred) => languageRuns(text, preferred).map(({ language }) => language);

test.each([
  ['en', 'The die roller is fixed. Do you want a la carte pricing too?'],
  ['en', 'Should I rename café to naïve, or ask José?'],
  ['en', 'Commit?'],
  ['en', 'It takes 40 µs. 12345'],
  ['de', 'Der Test schlägt fehl. Soll ich ihn reparieren?'],
  ['de', 'Welchen Port soll ich nehmen?'],
  ['es', '¿Quieres que haga el commit?'],
  ['es', 'Falta la clave. ¿Puedes pegarla aquí?'],
  ['fr', 'Veux-tu que je relance les tests ?'],
  ['it', 'Vuoi che apra una pull request?'],
  ['pl', 'Czy mam usunąć stare pliki?'],
  ['pt', 'Posso continuar com a migração?'],
  ['pt', 'Quer que eu faça o commit?'],
  ['tr', 'Değişiklikleri göndereyim mi?'],
  ['vi', 'Bạn có muốn tôi sửa lỗi này không?'],
  ['ru', 'Исправить файл README?'],
  ['ru', 'Какой порт использовать?'],
  ['uk', 'Який порт використати?'],
  ['uk', 'Чи виправити памʼять?'],
  ['zh', '要我把 README 提交吗？'],
  ['ja', 'README を修正しますか？'],
  ['ja', 'サーバーを再起動しますか？'],
  ['ko', 'pull request를 열까요?'],
  ['el', 'Να συνεχίσω;'],
  ['und', 'გავაგრძელო?'],
])('%s: %s', (language, text) => {
  expect(languageRuns(text)).toEqual([{ text, language }]);
});

test('a clause in another script is a run of its own, and nothing is lost', () => {
  expect(languageRuns('“Should I rename the column to 用户? It holds the account name.”')).toEqual([
    { text: '“Should I rename the column to ', language: 'en' },
    { text: '用户? ', language: 'zh' },
    { text: 'It holds the account name.”', language: 'en' },
  ]);
});

test.each([
  ['Should I rename 用户 to user?', ['en', 'zh', 'en']],
  ['Soll ich Корзина jetzt umbenennen?', ['de', 'ru', 'de']],
  ['Сделать git push в origin main?', ['ru']],
])('%s is in the language of most of its words', (text, expected) => {
  expect(languages(text)).toEqual(expected);
});

test.each([
  ['billing', 'es', 'es'],
  ['billing', 'ru', 'en'],
  ['Do you want me to push it?', 'es', 'en'],
  ['設定画面', 'ja', 'ja'],
  ['設定画面', 'en', 'zh'],
  ['我已经修改了配置文件，现在提交吗？', 'ja', 'zh'],
  ['42', 'ru', 'ru'],
])('%s, for a person whose language is %s, is %s', (text, preferred, language) => {
  expect(languages(text, preferred)).toEqual([language]);
});
