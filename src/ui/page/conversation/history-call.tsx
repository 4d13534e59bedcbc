// A tool call: one line, which opens to its whole input and output.
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { ConversationItem, Excerpt, ToolCall } from '../../../core/conversation.ts';
import { daemon, link } from '../connection/index.ts';
import { reveal } from '../content/reveal.tsx';

interface Props {
  session: string;
  item: ConversationItem;
  /** Called before it grows, and after it has shrunk. */
  onToggle(isOpening: boolean): void;
}

export function Call({ session, item, onToggle }: Props) {
  const [isOpen, setOpen] = useState(false);
  const [{ call, problem }, setRead] = useState<{ call?: ToolCall; problem?: string }>({});
  const { id, tool = '', text, outcome } = item;
  const isDue = isOpen && link.value === 'live' && (!call || (outcome !== undefined && !call.output));
  useEffect(() => {
    if (!isDue) return;
    daemon.toolCall(session, id).then(
      (call) => setRead((old) => (old.call?.output ? old : { call })),
      (error: Error) => setRead((old) => ({ ...old, problem: error.message })),
    );
  }, [isDue, outcome]);
  return (
    <details
      class="said call"
      data-outcome={outcome}
      onToggle={({ currentTarget }) => {
        setOpen(currentTarget.open);
        if (!currentTarget.open) onToggle(false);
      }}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button, and the keyboard clicks it too */}
      <summary onClick={() => isOpen || onToggle(true)}>
        <span class="spoken">Tool: </span>
        <strong>{reveal(tool)}</strong> <span class="call-subject">{reveal(text)}</span>
        {outcome !== 'done' && <span class="call-outcome"> {outcome ? 'Failed' : 'No result yet'}</span>}
      </summary>
      {isOpen && (
        <div class="call-body">
          {call?.input.map(({ name, value }) => (
            <Part label={name || 'Input'} excerpt={value} />
          ))}
          {call?.output && <Part label="Output" excerpt={call.output} isOutput />}
          {call?.returned && (
            <details class="call-returned">
              <summary>What the agent was given</summary>
              <Part label="Result" excerpt={call.returned} isOutput />
            </details>
          )}
          {(problem || !call) && (
            <p class="hint">{problem ?? (link.value === 'live' ? 'Reading…' : 'This opens when the link is back.')}</p>
          )}
        </div>
      )}
    </details>
  );
}

function Part({ label, excerpt, isOutput }: { label: string; excerpt: Excerpt; isOutput?: boolean }) {
  const { start, leftOut, end = '' } = excerpt;
  const text = useMemo(
    () => (
      <>
        <pre>{start ? reveal(start) : <span class="hint">(Empty)</span>}</pre>
        {leftOut && <p class="warning">{leftOut.toLocaleString('en')} characters are left out here.</p>}
        {end && <pre>{reveal(end)}</pre>}
      </>
    ),
    [excerpt],
  );
  return (
    <div class={isOutput ? 'call-part call-output' : 'call-part'}>
      <span class="call-label">{reveal(label)}</span>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls has to take the keyboard */}
      <figure aria-label={label} tabIndex={0}>
        {text}
      </figure>
    </div>
  );
}
