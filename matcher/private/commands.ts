// Secrets that are known by their place in a command or a header: `mysql -p…`, `curl -u name:…`, "Cookie: …".
import type { Span } from './spans.ts';
import { spanOf, valueAt } from './value.ts';

interface Rule {
  /** The rule is compiled only for a text that has one of these, in lower case. */
  cues: string;
  /** Matches up to where the secret starts. Every repeat is bounded, which keeps the time linear. */
  lead: string;
  flags?: string;
}

/** The option, where it follows one of the programs in the same command. */
const option = (programs: string, flag: string): Rule => ({
  cues: programs,
  lead: `\\s(?=${flag})(?<=\\b(?:${programs})[^\\n]{0,300})(?<!(?:&&|\\|\\|?|;) (?!.{0,80}(?:${programs}))[^;&|\\n]{0,300})(?:${flag})`,
});

const USER = `["']?[^\\s:"']{0,80}`;

const rules = (): Rule[] => [
  option('mysql|mariadb|7z|rar ', '-p(?=\\S)'),
  option('sshpass', '(?<=sshpass\\s)-p ?'),
  option('mongo|login', '-p[ =]'),
  option('curl', `(?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])${USER}:`),
  option('curl', '(?:-b|--cookie) '),
  option('http |https |xh ', `-a ${USER}:`),
  option('redis-cli|valkey-cli', '-a '),
  option('zip|unzip|sqlcmd|bcp |mosquitto_|ipmitool', '-P ?'),
  option('ldap|security add-', '-w '),
  option('smbclient|rpcclient', `(?:-U ?|--user[ =])[^\\s%]{1,80}%`),
  option('openssl', '-[kK] '),
  option('ssh-keygen', '-[NP] '),
  option('gh secret', '(?:-b|--body)[ =]'),
  option('create secret', '--from-literal[ =]["\']?[\\w.-]{1,80}='),
  option('secrets set', '[\\w.-]{1,80}='),
  { cues: 'vault login', lead: '\\bvault login (?:-\\S{1,80} ){0,4}(?=[\\w.]{0,80}[\\d.]\\w)' },
  // A name and its password, as a pair.
  {
    cues: ' / ',
    lead: '\\b(?:log ?in|sign in|credentials|creds)(?::| is| are| with| as)[* ]{1,4}`?[\\w.@+-]{1,80}`? / ',
    flags: 'i',
  },
  { cues: 'pass', lead: '\\s-(?:(?:src|dest)?(?:store|key)pass |pass(?:in|out)? pass:)' },
  { cues: 'htpasswd', lead: 'htpasswd -[a-zA-Z]{0,4}b[a-zA-Z]{0,4} (?:\\S{1,200} ){1,2}' },
  // A secret piped from `echo`. The pattern asks for no `|`, because speech may have removed it already.
  {
    cues: 'sudo -|chpasswd|-stdin',
    lead: `\\b(?:echo|printf)(?: -n| ["']?%s["']?)? (?=[^\\n]{1,200}(?:sudo -S|chpasswd|-stdin))`,
  },
  { cues: 'identified', lead: `\\bidentified (?:with \\w{1,40} )?by (?=["'])`, flags: 'i' },
  {
    cues: 'authorization',
    lead: `\\bauthorization\\\\?["']?: ?\\\\?["']?(?:bearer|basic|token|apikey|bot) `,
    flags: 'i',
  },
  { cues: 'cookie:', lead: '(?<=cookie:[^\\n"\']{0,300})(?<=[:;]) ?[\\w.-]{1,40}=', flags: 'i' },
  { cues: 'key=|sig=|signature=|code=', lead: '[?&](?:key|sig|(?:x-amz-)?signature|code)=', flags: 'i' },
];

let prepared: { cues: string[]; rule: Rule; pattern?: RegExp }[] | undefined;

export function commandSecrets(text: string): Span[] {
  prepared ??= rules().map((rule) => ({ cues: rule.cues.split('|'), rule }));
  const lower = text.toLowerCase();
  const spans: Span[] = [];
  for (const entry of prepared) {
    if (!entry.cues.some((cue) => lower.includes(cue))) continue;
    entry.pattern ??= new RegExp(entry.rule.lead, `g${entry.rule.flags ?? ''}`);
    const { pattern } = entry;
    pattern.lastIndex = 0;
    while (pattern.test(text)) {
      const value = valueAt(text, pattern.lastIndex);
      if (!value) continue;
      const span = spanOf(text, value);
      spans.push(span);
      pattern.lastIndex = span[1];
    }
  }
  return spans;
}
