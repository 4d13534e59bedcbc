// What the real espeak-ng makes of a reminder, read from its phonemes.
import { describe, expect, test } from 'vitest';
import { pretendSession } from '../../rig/events.ts';
import { readOr } from '../../rig/home.ts';
import { has, locate } from '../../rig/needs.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';

/** espeak-ng's words for a character that its voice cannot read: "Chinese letter", or "Cyrillic" and its name. */
const SPELT_OUT = /tS'aIni:z|l'Et3|l'et@|sIr'IlIk/;

/** Runs one reminder through the built hook and daemon, and returns the daemon's entry on its speech. A function opens a dialog. */
async function remind(home, message, config = {}) {
  home.configure({ schedule: ['1s'], speech: {}, ...config });
  const session = pretendSession(home);
  await session.prompt('Go on');
  await (typeof message === 'string' ? session.stop(message) : message(session));
  return until(() => home.log().find(({ event }) => event === 'speech'));
}

describe.skipIf(!has('espeak-ng'))('espeak-ng', () => {
  async function phonemes(message, config) {
    const home = scratchHome();
    const real = locate('espeak-ng');
    home.stub('espeak-ng', `[ "$1" = --voices ] && exec ${real} "$@"; exec ${real} -q -x "$@" >> "$HOME/phonemes"`);
    home.stub('spd-say', 'exit 1');
    const entry = await remind(home, message, config);
    expect(entry.outcome).toBe('spoken with espeak-ng');
    return { heard: readOr(`${home.home}/phonemes`), entry };
  }

  test.each([
    ['Chinese', '要我提交吗？', /j'Au51\S* w'o\d+\S* th'i35\S* tS;j'Au55/],
    ['Japanese', 'コミットしますか？', /k,omitt,os\\imas'uka/],
    ['Chinese, with an English term', '要我清除 cache 吗？', /^k'aS/m],
    ['Japanese, with an English term', 'main にマージしますか？', /^m'eIn/m],
    ['English, with a Chinese term', 'Should I rename 用户 to user?', /rI2?n'eIm[\s\S]*X'u51[\s\S]*j'u:z3/],
    ['Korean', '고칠까요?', /g'otShiLq-,ajo/],
    ['Russian', 'Исправить файл?', /Isp@-r'Av;it; f'Ajl/],
    ['Spanish', '¿Quieres que lo suba?', /kj'e\*\*es ke lo s'uBa/],
  ])('reads a question in %s with a voice of that language', async (_, message, sounds) => {
    const { heard, entry } = await phonemes(message);
    expect(heard).toMatch(/m'aInd3/);
    expect(heard).toMatch(sounds);
    expect(heard).not.toMatch(SPELT_OUT);
    expect(entry.text).toBeUndefined();
  });

  test.each([
    ['zh_CN', /th'i35\S* S;'i214N/, /S;'iA21N\S* ;'y@51n\S* S;'i35N/],
    ['ja', /,at_s\\imas\\'ita/, /d_z\\ikk,ous\\,ijo,uto/],
    ['ko', /al'im/, /s'iLhEN,u-L j'otSh@Nh,Ejo/],
    ['RU', /nVpVm;in'An;ijI/, /x'otS;it v'ypVln;it;/],
    ['es-MX', /R2,ekorDat'orjo/, /kj'e\*\*e ,exekut'ar/],
  ])('reads our own words in the language %s, and a command in English', async (language, heading, wants) => {
    const dialog = (session) => session.permission('Bash', { command: 'git push -f' });
    const { heard, entry } = await phonemes(dialog, { language, name: 'Sam', answers: { approve: false } });
    expect(heard).toMatch(heading);
    expect(heard).toMatch(wants);
    expect(heard).toMatch(/^g'It p'US\S* f'o@s/m);
    expect(heard).not.toMatch(SPELT_OUT);
    expect(entry.text).toBeUndefined();
  });

  test('says in kana that there is a question with kanji', async () => {
    const { heard, entry } = await phonemes('設定を変更しますか？', { language: 'ja' });
    expect(entry.text).toMatch(/しつもんがあります。$/);
    expect(heard).not.toMatch(SPELT_OUT);
  });

  test('says that there is a question when it has kanji, which espeak-ng cannot read', async () => {
    const { heard, entry } = await phonemes('設定を変更しますか？');
    expect(heard).toMatch(/kw'EstS@n/);
    expect(heard).not.toMatch(SPELT_OUT);
    expect(entry.text).toMatch(/has a question\.$/);
  });
});

test('an engine that can read the whole line goes before one that cannot', async () => {
  const home = scratchHome();
  home.stub('espeak-ng', `[ "$1" = --voices ] && echo ' 5  ja  --/M  Japanese  jpx/ja' || touch "$HOME/espeak"`);
  home.stub(
    'spd-say',
    `case "$*" in
      --list-output-modules) printf 'OUTPUT MODULES\\nespeak-ng\\nopenjtalk\\n' ;;
      *espeak-ng*--list*) printf '   NAME   LANGUAGE   VARIANT\\n   Japanese   ja   none\\n' ;;
      *--list*) printf '   NAME   LANGUAGE   VARIANT\\n   Default   ja   none\\n' ;;
      *) echo "$*" >> "$HOME/said" ;;
    esac`,
  );
  expect((await remind(home, '設定を変更しますか？')).outcome).toBe('spoken with spd-say');
  expect(readOr(`${home.home}/said`)).toMatch(
    /--language=en -- 1-second reminder.*\n.*--language=ja --output-module=openjtalk --synthesis-voice=Default -- 設定を変更しますか？\n$/,
  );
});

test('speech.command runs for each language of a line, and is told which', async () => {
  const home = scratchHome();
  const command = [home.stub('tts', 'echo "$NUDGE_LANGUAGE: $(cat)" >> "$HOME/said"')];
  await remind(home, '設定を変更しますか？', { speech: { command } });
  expect(readOr(`${home.home}/said`)).toMatch(/^en: 1-second reminder.*\nja: 設定を変更しますか？\n$/);
});
