const MODIFIER = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl';

const SHORTCUTS = {
  [`${MODIFIER}+Enter`]: 'allow or send',
  R: 'reply or deny',
  'N P': 'prompts',
  'J K': 'sessions',
  C: 'conversation',
  G: 'jump',
  S: 'snooze',
  M: 'mute',
  Esc: 'back',
};

export function Shortcuts() {
  return (
    <footer class="shortcuts">
      <ul aria-label="Keyboard shortcuts">
        {Object.entries(SHORTCUTS).map(([keys, what]) => (
          <li key={keys}>
            {keys.split(' ').map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}{' '}
            {what}
          </li>
        ))}
      </ul>
    </footer>
  );
}
