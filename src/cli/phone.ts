import type { Command } from 'commander';
import { setConfigValues } from '../config/edit.ts';
import { loadConfig } from '../config/load.ts';
import type { PushSettings } from '../config/types.ts';
import { whyNoButtons } from '../push/buttons.ts';
import { getsText } from '../push/open-topic.ts';
import { bareAddress } from '../push/topic.ts';
import { findPaths } from '../system/paths.ts';
import { CliError, usageError } from './cli-error.ts';
import { askYesOrNo } from './confirm.ts';
import { printCheck } from './doctor/print.ts';
import { testPush } from './doctor/push.ts';
import { refuseAgents } from './person-only.ts';
import { askLogin, DEFAULT_SERVER, freshTopic, parseServer, serverOf, withLogin } from './phone/topic.ts';
import { describeTopic, risksOf } from './phone/words.ts';
import { drawQr } from './qr.ts';

interface Options {
  new?: boolean;
  server?: string;
  login?: boolean;
  text?: boolean;
  buttons?: boolean;
}

export function register(program: Command): void {
  program
    .command('phone')
    .description('get prompts on your phone through ntfy, and answer them there')
    .option('--new', 'make a new topic without asking, in place of any that is set')
    .option('--server <url>', `the ntfy server for a new topic (default: the present one, or ${DEFAULT_SERVER})`)
    .option('--login', 'ask for an access token or USER:PASSWORD, or read it from standard input')
    .option('--text', 'send questions and commands')
    .option('--no-text', 'send only names and kinds of wait')
    .option('--buttons', 'send buttons that answer, which need the text')
    .option('--no-buttons', 'send no buttons')
    .action(phone);
}

/** With no terminal, every question's answer is no. */
const agrees = async (question: string) => Boolean(process.stdin.isTTY) && ((await askYesOrNo(question)) ?? cancel());

function cancel(): never {
  throw new CliError('nothing was changed.');
}

async function phone(options: Options): Promise<void> {
  const paths = findPaths(process.env);
  await refuseAgents(paths, process.env);
  const { config, problem } = loadConfig(paths);
  if (problem) throw new CliError(`${problem}\nMend that, then run this again.`);

  const present = config.push;
  const { url, isNew } = await chooseTopic(present, options);
  const token = serverOf(url) === (present.ntfy.url && serverOf(present.ntfy.url)) ? present.ntfy.token : undefined;
  const reached = options.login ? withLogin(url, (await askLogin()) ?? cancel()) : { url, token };
  const settings = { ...present, ntfy: { ...present.ntfy, ...reached } };
  const ntfy = { ...settings.ntfy, ...(await chooseContent(settings, isNew, options)) };
  const changed = Object.entries(ntfy).filter(([key, value]) => value !== present.ntfy[key as keyof typeof ntfy]);
  setConfigValues(paths, Object.fromEntries(changed.map(([key, value]) => [`push.ntfy.${key}`, value ?? null])));

  const address = bareAddress(url);
  console.log(`\nSubscribe to this address in the ntfy app, and keep it to yourself:\n\n  ${address}\n`);
  if (process.stdout.isTTY) console.log(`${drawQr(address)}\n`);
  if (changed.length > 0) console.log(`Saved in ${paths.configFile}. ${describeTopic({ ...present, ntfy })}`);
  const checks = await testPush(paths, process.env, true);
  for (const check of checks) printCheck(check);
  if (checks.some(({ status }) => status === 'fail')) process.exitCode = 1;
}

async function chooseTopic(settings: PushSettings, options: Options): Promise<{ url: string; isNew: boolean }> {
  const { url } = settings.ntfy;
  const server = options.server === undefined ? (url ? serverOf(url) : DEFAULT_SERVER) : parseServer(options.server);
  const made = { url: freshTopic(server, url), isNew: true };
  if (url) console.log(`Pushes go to ${bareAddress(url)}\n${describeTopic(settings)}`);
  const isKept = url && serverOf(url) === server && !options.new;
  if (isKept && (hasChoices(options) || !(await agrees('Replace it with a new topic?')))) return { url, isNew: false };
  console.log(risksOf(server));
  const question = `Make a new topic on ${server}${url ? ', in place of the present one' : ''}?`;
  if (isKept || options.new || (await agrees(question))) return made;
  throw new CliError(
    `nothing was changed.${process.stdin.isTTY ? '' : ' With no terminal, add --new to make a topic.'}`,
  );
}

const hasChoices = ({ text, buttons, login }: Options) => (text ?? buttons ?? login) !== undefined;

/** A new topic starts with neither text nor buttons. One that is kept changes only in what is asked for. */
async function chooseContent(settings: PushSettings, isNew: boolean, options: Options) {
  const isAsked = isNew || (!hasChoices(options) && (await agrees('Change what is sent?')));
  if (!isAsked && (options.text ?? options.buttons) === undefined) return {};
  if (!isNew && (isAsked || options.text || options.buttons)) console.log(risksOf(serverOf(settings.ntfy.url ?? '')));
  const includeText =
    options.text ?? (isAsked ? await agrees('Send the text of questions and commands?') : getsText(settings, 'ntfy'));
  if (includeText && settings.includeText === false)
    throw new CliError('no push has text while "push.includeText" is false or a key is misspelt. Nothing was changed.');
  if (options.buttons && !includeText) throw usageError('buttons need the text, so add --text. Nothing was changed.');
  const buttons =
    includeText &&
    (options.buttons ?? (isAsked ? await agrees('Send buttons that answer?') : Boolean(settings.ntfy.buttons)));
  const objection = buttons && (await whyNoButtons({ ...settings, ntfy: { ...settings.ntfy, includeText } }));
  if (!objection) return { includeText, buttons };
  throw new CliError(
    `this topic cannot have buttons: ${objection}. Nothing was changed. \`nudge phone --new\` makes one that can.`,
  );
}
