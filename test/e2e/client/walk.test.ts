// A short stretch of `npm run walk` for each client.
import { expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { hasCodex } from '../../rig/codex/index.ts';
import { DRIVERS } from '../../walk/drivers.ts';
import { walk } from '../../walk/walk.ts';
import { formatMoves } from '../../walk/walker.ts';

const STEPS = 40;
const IS_HERE = { claude: hasClaude, codex: hasCodex };

test.for(Object.keys(DRIVERS))(
  'we agree with the real %s at every step of a walk',
  { timeout: 300_000 },
  async (id, { skip }) => {
    skip(!IS_HERE[id]());
    const { taken, error } = await walk(DRIVERS[id], '1 0', STEPS);
    expect(error?.message, formatMoves(taken)).toBeUndefined();
    expect(taken).toHaveLength(STEPS);
  },
);
