import { previewConfigValue, setConfigValue } from '../../config/edit.ts';
import type { Paths } from '../../system/paths.ts';
import { assertReplaceable, naming } from '../../system/user-file.ts';
import type { SetupChange } from '../types.ts';

/** Sets one key in config.json. Removal leaves the key, as it leaves all of that file. */
export function planConfigValue(paths: Paths, key: string, value: boolean): SetupChange[] {
  const { before, after } = previewConfigValue(paths, key, value);
  if (after === before) return [];
  naming(paths.configFile, () => assertReplaceable(paths.configFile));
  return [{ summary: `Set ${key} to ${value} in ${paths.configFile}`, apply: () => setConfigValue(paths, key, value) }];
}
