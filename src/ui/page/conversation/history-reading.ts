// Following a session's transcript, only while the page can be seen.
import { useEffect, useState } from 'preact/hooks';
import type { ConversationView } from '../../../core/conversation.ts';
import { daemon, link } from '../connection/index.ts';

const READ_EVERY_MS = 500;

/** What was read stays when the session ends or the link is down. `problem` says why nothing has been read. */
export function useConversation(
  session: string,
  merge: (old: ConversationView, next: ConversationView) => ConversationView,
) {
  const [reading, setReading] = useState<{ view?: ConversationView; problem?: string }>({});
  const isLive = link.value === 'live';
  useEffect(() => {
    let isWanted = isLive;
    async function follow(): Promise<void> {
      let version: string | undefined;
      while (isWanted) {
        try {
          const next = document.hidden ? undefined : await daemon.conversation(session, version);
          if (next && isWanted) setReading(({ view }) => ({ view: view ? merge(view, next) : next }));
          version = next?.version ?? version;
        } catch (error) {
          setReading((old) => (old.view ? old : { problem: (error as Error).message }));
        }
        await new Promise((resolve) => setTimeout(resolve, READ_EVERY_MS));
      }
    }
    void follow();
    return () => {
      isWanted = false;
    };
  }, [session, isLive]);
  return reading;
}
