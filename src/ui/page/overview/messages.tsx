// What the page says in passing: a refused click, an action that failed, and news for a screen reader.
import { useSignal, useSignalEffect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { withCode } from '../content/with-code.tsx';
import { problem } from '../controls/action.ts';
import { refusal } from '../controls/aim.ts';
import { Button } from '../controls/button.tsx';
import { items } from '../model/board.ts';
import type { Item } from '../model/items.ts';
import { route } from '../model/route.ts';
import { headline, whoWants } from '../model/words.ts';

function useNews() {
  const news = useSignal('');
  const known = useRef(new Set<string>());
  useSignalEffect(() => {
    const newsOf = (item: Item) => `${item.key} ${headline(item)}`;
    const fresh = items.value.filter((item) => !known.current.has(newsOf(item)));
    known.current = new Set(items.value.map(newsOf));
    const said = fresh.map((item) => `${whoWants(item)}.`);
    if (fresh.length > 0 || known.current.size === 0) news.value = said.join(' ');
  });
  return news;
}

export function Messages() {
  const news = useNews();
  const forget = () => {
    problem.value = '';
  };
  useLayoutEffect(forget, [route.value]);
  return (
    <section class="messages" aria-label="Notices">
      <p class="spoken" aria-live="polite">
        {news}
      </p>
      <p class="refused warning" role="status">
        {refusal.value || undefined}
      </p>
      {problem.value && (
        <div class="problem row" role="alert">
          <p>{withCode(problem.value)}</p>
          <Button look="quiet" onPress={forget}>
            OK
          </Button>
        </div>
      )}
    </section>
  );
}
