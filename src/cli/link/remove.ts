import { setConfigValue } from '../../config/edit.ts';
import { findPaths } from '../../system/paths.ts';
import { CliError } from '../cli-error.ts';
import { refuseAgents } from '../person-only.ts';
import { linksInFile } from './rows.ts';

export async function removeLink(name: string): Promise<void> {
  const paths = findPaths(process.env);
  await refuseAgents(paths, process.env, 'remove a link');
  const names = Object.keys(linksInFile(paths));
  if (!names.includes(name))
    throw new CliError(
      `no link is called ${name}. ${names.length > 0 ? `The links are: ${names.join(', ')}.` : 'There are none.'}`,
    );
  setConfigValue(paths, ['links', name], undefined);
  console.log(`Removed the link ${name}. voice-nudge is still set up there, and gives its own alerts.`);
  console.log('To take it off, run this on that machine: ~/.local/share/nudge/bin/nudge setup --remove');
}
