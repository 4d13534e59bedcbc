import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { claudeIn, hasClaude } from '../../rig/claude/index.ts';
import { text } from '../../rig/claude/turns.ts';
import { readOr } from '../../rig/home.ts';
import { homeWithSettings, PLAIN } from './settings-home.ts';

describe.skipIf(!hasClaude())('the real client and setup agree on what can be read', () => {
  test.for([
    ['a byte order mark and CRLF', `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${PLAIN}`, 'utf16le')],
    ['an empty file', ''],
  ])('%s: both accept it, and the client runs the installed command from an awkward HOME', async ([, content]) => {
    const home = homeWithSettings(content, { name: "Jo O'Neil $x é" });
    await home.setup();
    // An unattended run leaves no trace of the real hook, so the launcher gives way to one that signs in.
    writeFileSync(home.paths.launcher, '#!/bin/sh\necho "$1" >> "$HOME/ran"\n');
    const { stderr } = await claudeIn(home).print('hello', [[text('Done.')]]);
    expect(stderr).not.toContain('did not load');
    expect(readOr(`${home.home}/ran`)).toContain('claude\n');
  });

  test.for([
    ['a comment', '{\n  // mine\n}'],
    ['a stray comma', '{ "env": {}, }'],
  ])('%s: both refuse it', async ([, content]) => {
    const home = homeWithSettings(content);
    expect((await home.setup()).exitCode).toBe(1);
    expect((await claudeIn(home).print('hello', [[text('Done.')]])).stderr).toContain('did not load');
  });
});
