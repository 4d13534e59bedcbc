// The pieces that a session's row, its card and its conversation have in common.
import { splitId } from '../../../core/remote.ts';
import type { PanelSession } from '../../panel-protocol.ts';
import { isDevice } from '../connection/device.ts';
import { board, isLive } from '../model/board.ts';
import { folderName, stateWords } from '../model/words.ts';
import { perform } from './action.ts';
import { Button, type ButtonProps } from './button.tsx';
import { Icon } from './icon.tsx';
import { Snoozed } from './time.tsx';

interface OfSession {
  session: PanelSession;
}

export function StateBadge({ session }: OfSession) {
  const words = stateWords(session);
  return (
    <span class="badge" data-state={words === 'Finished' ? 'finished' : session.state}>
      {words}
    </span>
  );
}

/** It comes before the title, in a form that no title can take. Nothing for a session of this machine. */
export function Machine({ session }: { session: string }) {
  const { link } = splitId(session);
  if (!link) return null;
  return (
    <>
      <span class="machine" title={`On the machine ${link}`}>
        <Icon name="machine" />
        {link}
      </span>{' '}
    </>
  );
}

/** Where the session is. Its colour is given in words too, since that is what the voice says. */
export function Whereabouts({ session }: OfSession) {
  const { project, branch, qualifier, agent, colour } = session;
  return (
    <span class="whereabouts">
      {colour && (
        <span class="window">
          {colour}
          <span> window</span>
        </span>
      )}
      {project && <span title={project}>{folderName(project)}</span>}
      {branch && <span class="branch">{branch}</span>}
      {qualifier && qualifier !== branch && <span>{qualifier}</span>}
      {agent && <span>{agent}</span>}
    </span>
  );
}

/** The snooze of every session may outlast a session's own. */
export function SessionSnooze({ session: { snoozedUntil } }: OfSession) {
  return snoozedUntil ? <Snoozed until={Math.max(snoozedUntil, board.value?.snoozedUntil ?? 0)} /> : null;
}

export function Jump({ session, ...rest }: { session: string } & Omit<ButtonProps, 'onPress'>) {
  if (isDevice) return null;
  const jump = () => perform({ do: 'jump', session });
  return (
    <Button look="quiet" title="Jump to its window" isOff={!isLive.value} onPress={jump} {...rest}>
      <Icon name="jump" />
      <span class="label">Jump</span>
    </Button>
  );
}
