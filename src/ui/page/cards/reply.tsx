import { useId } from 'preact/hooks';
import type { ReplyRoute } from '../../../core/view.ts';
import { isDevice } from '../connection/device.ts';
import { daemonNow } from '../connection/index.ts';
import { withCode } from '../content/with-code.tsx';
import { copy, perform } from '../controls/action.ts';
import { Button } from '../controls/button.tsx';
import { DECIDE } from '../controls/keys.ts';
import { TextBox } from '../controls/text-box.tsx';
import { changeDraft, wordsOf } from '../model/drafts.ts';
import { type CardPart, Decide } from './decide.tsx';

/** The box for a reply. Where that would not go in as a real prompt, it says so first and offers Copy and jump, at the desk. */
export function ReplyBox({ answering, route }: CardPart & { route: ReplyRoute }) {
  const { slot, draft, edit, decide } = answering;
  const note = useId();
  const text = draft?.text ?? '';
  const words = wordsOf(draft);
  const answer = text.trim() ? ({ type: 'text', text } as const) : undefined;
  const canSend = route.via !== 'none';

  async function copyAndJump(): Promise<void> {
    if (words && !(await copy(words))) return;
    if (words) changeDraft(slot, { copiedAt: daemonNow() });
    await perform({ do: 'jump', session: slot.session }, words && 'Your text is copied. ');
  }

  return (
    <div class="reply">
      {draft?.choices && <pre class="chosen">{wordsOf({ ...draft, text: '' })}</pre>}
      <TextBox
        label="Reply"
        placeholder="Reply"
        shortcut="r"
        rows={2}
        describedBy={note}
        value={text}
        readOnly={draft?.sending !== undefined}
        onText={(typed) => edit({ text: typed })}
        onEnter={() => (canSend ? answer && decide('Send', answer) : isDevice || copyAndJump())}
      />
      <div class="row">
        <p id={note} class={route.via === 'hook' ? 'hint caution' : 'hint'}>
          {draft?.copiedAt ? 'Copied. Paste it in the session’s own window.' : withCode(route.note)}
        </p>
        {route.via !== 'input' && !isDevice && (
          <Button look={canSend ? undefined : 'primary'} shortcut={canSend ? undefined : DECIDE} onPress={copyAndJump}>
            Copy and jump
          </Button>
        )}
        {canSend && <Decide answering={answering} label="Send" answer={answer} look="primary" shortcut={DECIDE} />}
      </div>
    </div>
  );
}
