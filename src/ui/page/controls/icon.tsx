/** Strokes on a grid of 20. */
const PATHS = {
  voice: 'M3 8v4h3l4 3.5v-11L6 8zM13 7.5a3.5 3.5 0 0 1 0 5M15 5a7 7 0 0 1 0 10',
  muted: 'M3 8v4h3l4 3.5v-11L6 8zM13.5 8l4 4M17.5 8l-4 4',
  settings: 'M3 6h8M15 6h2M3 14h2M9 14h8M11 6a2 2 0 1 0 4 0 2 2 0 0 0-4 0M5 14a2 2 0 1 0 4 0 2 2 0 0 0-4 0',
  left: 'M12 5l-5 5 5 5',
  right: 'M8 5l5 5-5 5',
  jump: 'M8 4H4v12h12v-4M11 4h5v5M16 4l-7 7',
  snooze: 'M3 10a7 7 0 1 0 14 0 7 7 0 0 0-14 0M10 6v4l2.5 2',
  machine: 'M3 4h14v5H3zM3 11h14v5H3zM6 6.5h.5M6 13.5h.5',
  talk: 'M3 4h14v9H9l-4 3.5V13H3z',
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
