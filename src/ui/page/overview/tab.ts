// The browser's tab, which is all that shows of a pinned page: its title and its icon.
import { computed, effect } from '@preact/signals';
import { linkTrouble } from '../../../core/remote.ts';
import { waitingCount } from '../../waiting-count.ts';
import { link } from '../connection/index.ts';
import { board, isLetIn, isLive } from '../model/board.ts';

const SIZE = 64;
const FILLS = { waiting: '#c2410c', calm: '#2853cf', offline: '#8a8c92' };

/** A bitmap, since Safari takes no SVG for a tab. */
function iconOf(fill: string, sign: string): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  const pen = canvas.getContext('2d');
  if (!pen) return '';
  pen.fillStyle = fill;
  pen.roundRect(0, 0, SIZE, SIZE, SIZE / 4);
  pen.fill();
  Object.assign(pen, { fillStyle: '#fff', font: 'bold 50px sans-serif', textAlign: 'center' });
  pen.fillText(sign, SIZE / 2, SIZE * 0.78, SIZE - 6);
  return canvas.toDataURL();
}

export function followTab(): void {
  const icon = document.head.appendChild(Object.assign(document.createElement('link'), { rel: 'icon' }));
  const count = computed(() => (isLive.value && board.value ? waitingCount(board.value) : undefined));
  const cut = computed(() => linkTrouble(board.value?.links ?? []));
  effect(() => {
    const waiting = count.value;
    const isOffline = !isLive.value && link.value !== 'connecting';
    document.documentElement.dataset.link = link.value;
    const trouble = isOffline ? (isLetIn.value ? 'offline' : 'locked') : cut.value;
    document.title = `${waiting ? `(${waiting}) ` : ''}Nudge${trouble ? ` (${trouble})` : ''}`;
    if (waiting) icon.href = iconOf(FILLS.waiting, waiting > 99 ? '99+' : String(waiting));
    else icon.href = trouble ? iconOf(FILLS.offline, '?') : iconOf(FILLS.calm, 'n');
  });
}
