import { loadCompare, loadValid } from './on-demand.cjs';

/** "1.2.3" for a tag such as "v1.2.3". Undefined when it is no semantic version. */
export const versionOf = (tag: string) => loadValid()(tag.replace(/^V/, 'v')) ?? undefined;

/** Positive when `a` is the later. What is no version, as in a damaged record, comes before all that are. */
export const compareVersions = (a: string, b: string) =>
  loadCompare()(versionOf(a) ?? '0.0.0-0', versionOf(b) ?? '0.0.0-0');
