import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Build } from '../../link/build.ts';
import type { Parcel } from './far-side.ts';

/** A build as text that Node alone can unpack. */
export function packParcel({ id, dist }: Build): Parcel {
  const entries = readdirSync(dist, { recursive: true, encoding: 'utf8' }).flatMap((path) => {
    const stats = statSync(join(dist, path));
    return stats.isFile() ? [[path, stats.mode & 0o100 ? 0o755 : 0o644, readFileSync(join(dist, path), 'base64')]] : [];
  });
  const files = gzipSync(JSON.stringify(entries)).toString('base64');
  return { id, files, sha256: createHash('sha256').update(files).digest('hex') };
}
