import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchMessage } from '../../matcher/index.ts';
import { LANGUAGES } from '../../matcher/languages/index.ts';
import { SECRET_WORDS } from '../../matcher/private/words.ts';
import { forOthers } from '../../matcher/private.ts';

/** `%` is where the secret stands. Each of these gives away even a plain word. */
const ANY_WORD = [
  'mysql -u root -p% shop',
  "mysqldump -p'%' shop",
  'cd db && sudo mariadb -p%',
  'curl -u name:% https://example.com',
  'curl -sSu "name:%" example.com',
  'curl --user=name:% example.com',
  "curl -H 'Authorization: Bearer %' example.com",
  "curl -H 'Cookie: theme=dark; sid=%' example.com",
  'curl -H "X-Api-Key: %" example.com',
  'http -a name:% example.com',
  'sshpass -p % ssh box',
  'docker login -u ada -p %',
  'redis-cli -h db -a %',
  'unzip -P % a.zip',
  'ldapsearch -x -w %',
  'openssl rsa -passin pass:%',
  'keytool -list -storepass %',
  'htpasswd -bc users ada %',
  'echo % | sudo -S ls',
  'gh secret set DEPLOY --body %',
  'kubectl create secret generic shop --from-literal=db=%',
  'fly secrets set A=b DB=%',
  'the login is admin / %',
  '**Credentials:** `ada@example.com` / `%`',
  "CREATE USER ada IDENTIFIED BY '%'",
  "ALTER ROLE ada PASSWORD '%'",
  'PGPASSWORD=% psql',
  'SECRET_KEY_BASE=%',
  'login --db-password %',
  '{"password":"%"}',
  '{"body":"{\\"token\\":\\"%\\"}"}',
  'redis://:%@cache',
  'postgres://ada:%@db/shop',
  'https://example.com/a?key=%',
  '**Password:** `%`',
  'the password for admin is %',
  'the password for the staging database is now %',
  'Password (admin): %',
  'set the password to %',
  'the passphrase is warm buttered %',
  'pass\u200bword: %',
  'Passwort: %',
  'das Passwort für admin lautet %',
  'la contraseña de admin es %',
  'mot de passe : %',
  'le mot de passe du compte est %',
  'la password di admin è %',
  'a senha do admin é %',
  'hasło do bazy to %',
  'пароль от базы — %',
  'пароль до бази: %',
  'İlk yönetici ŞİFRESİ: %',
  'mật khẩu của admin là %',
  'パスワードは%です',
  'パスワード：「%」',
  '비밀번호는 %입니다',
  '管理员的密码是%，',
];
/** These give away only what is no word. */
const NO_WORD = [
  'log in with password %',
  'use % as the admin password',
  'the token for staging is %',
  'the recovery code is %',
  'der API-Schlüssel ist %',
  'yeni şifre % olsun',
  'トークンを%に変更',
  '验证码为%',
];
const CASES = [
  ...ANY_WORD.map((frame) => [frame.replace('%', 'crumpet'), 'crumpet']),
  ...[...ANY_WORD, ...NO_WORD].map((frame) => [frame.replace('%', 'Cr0mp#t9'), 'mp#t']),
  ['vault login -no-print crumpet42', 'crumpet'],
  ['smbclient -U ada%crumpet //box/share', 'crumpet'],
  ['the recovery code is 4821 7730 9912', '9912'],
  ['the verification code is 482 773', '773'],
  ['card number 4111 1111 1111 1111', '1111'],
];

// Put together here so that no secret scanner takes this file for a leak.
const random = 'q7Zk2LmX9vB4nR8tW1yC';
const KEYS = [
  [`ghp_${random}`, random],
  [`https://hooks.example.com/services/T01/${random}`, random],
  ['q7Zk2LmX9/vB4nR8tW1/yCq7Zk2LmX9', 'q7Zk2LmX9'],
  ['9f8e7d6c'.repeat(4), '9f8e7d6c'],
  ['\n-----BEGIN KEY-----\ncrumpet\n-----END KEY-----\n', 'crumpet'],
];

test.each([...CASES, ...KEYS])('the secret in %j is hidden, in a note and in a question', (text, secret) => {
  const message = `Shall I go on with ${text}?`;
  const hidden = forOthers(message);
  expect(hidden).not.toContain(secret);
  expect(hidden).toMatch(/^Shall I go on with .*a secret/s);
  expect(forOthers(hidden)).toBe(hidden);
  for (const rules of ['default', 'classic']) expect(matchMessage(message, { rules }).tail).not.toContain(secret);
});

test.each([
  'The password is wrong, and the token expired.',
  'The password for admin is stored in the vault.',
  'Is the password reset page ready?',
  'I need your password to deploy the site.',
  'Das Passwort ist falsch.',
  '密码是什么？',
  'Pin it to 4.17.21? The tokenizer: slow.',
  'push.ntfy.token: expected text in quotes',
  'mkdir -p build && ssh -p 2222 box',
  'The vault login failed. The login is in src/login.ts.',
  'kubectl create configmap shop --from-literal=mode=dark',
  'mysql -p shop && mkdir -pv out',
  'docker login && docker run -u 1000:1000 -p 80:80 web',
  'TOKEN=$DEPLOY_TOKEN DB_PASSWORD_FILE=db.txt make',
  `git checkout ${'9f8e7d6c'.repeat(5)}`,
  'git clone git@example.com:ada/shop.git',
  'rm /tmp/nudge-A3b9Zq/home/project/7c1d9e52-3a40-4b6f-8e21-5f0a6b7c8d9e.json',
  'Rename getUserAccountByIdentifier? 👩‍🍳 שלום',
])('%j is left as it is', (text) => {
  expect(forOthers(text)).toBe(text);
});

test('direction overrides are stripped', () => {
  expect(forOthers('open \u202egpj.exe\u202c \u2066now\u2069\u200f')).toBe('open gpj.exe now');
});

test('each language that is judged has its words for secrets', () => {
  expect(Object.keys(SECRET_WORDS)).toHaveLength(LANGUAGES.length);
});

/** Every text that a pattern of names stands for, without its endings. */
function spellingsOf(pattern) {
  const inner = /\(\?:([^()]*)\)(\??)|\[([^\]]*)\](\??)|([^()|])(\?)/;
  const plain = pattern
    .replace(/\(\?<=/g, '(?:')
    .replace(/\(\?=/g, '(?:')
    .replace(/\(\?<?![^)]*\)|\*/g, '');
  const expand = (text) => {
    const found = inner.exec(text);
    if (!found) return text.split('|');
    const choices = found[1]?.split('|') ?? [...(found[3] ?? found[5])];
    if (found[2] || found[4] || found[6]) choices.push('');
    return choices.flatMap((choice) => expand(text.replace(found[0], choice)));
  };
  return plain.split(/\|(?![^(]*\))/).flatMap(expand);
}

test.each(Object.entries(SECRET_WORDS))('each name of a secret in %s holds one of its cues', (_code, table) => {
  const names = [table.passwords, table.tokens, table.phrases].flatMap(spellingsOf);
  expect(names.join(' ')).not.toMatch(/[()[\]?|]/);
  expect(names.filter((name) => !table.cues.split('|').some((cue) => name.includes(cue)))).toEqual([]);
});

// A quadratic rule would not finish within the test's deadline.
test.each([
  'token ',
  'token=$A',
  'token="',
  'password for ',
  '密码',
  'mysql -p ',
  'curl -u ',
  'cookie:',
  'a:',
  'a:@',
  'aB1',
  'f',
  '/',
  '.',
  '-----BEGIN',
])('half a megabyte of %j is read to its end', (unit) => {
  expect(forOthers(`${unit.repeat(500_000 / unit.length)} . TOKEN=crumpet`)).not.toContain('crumpet');
});

test('no string comes out with a direction control', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => !/\p{Bidi_Control}/u.test(forOthers(`\u202e${text}`))),
    { seed: 1 },
  );
});

test.for([
  ['| password | Hunter2x |', '| password | a secret |'],
  ['| password | description |', '| password | description |'],
  ['The passwords are Hunter2x and Hunter3x', 'The passwords are a secret'],
])('in a table or a list, %s becomes %s', ([text, expected]) => {
  expect(forOthers(text)).toBe(expected);
});
