// Which card is on show. It stays until the person leaves it. If it ends first, a notice keeps its place.
import type { Prompt } from '../../../core/view.ts';
import { type Item, isFinished } from './items.ts';
import type { Sought } from './route.ts';

export type CardStage =
  /** `isOffering` once a card has come that would have moved what the person was about to press. No other card takes the place of a `sought` one. */
  | { is: 'empty'; isOffering?: boolean; sought?: Sought }
  /** `lastPrompt` is the prompt that it has, or had. `isPicked` if the person asked for this card. */
  | { is: 'card'; item: Item; lastPrompt?: Prompt; isPicked?: boolean; wasSeen?: boolean }
  /** `wasCutOff` once its link has been down. It may then not have ended at all. */
  | { is: 'ended'; item: Item; lastPrompt?: Prompt; at: number; wasCutOff?: boolean };

export interface Scene {
  items: Item[];
  /** The item that comes up unasked. */
  head?: Item;
  /** How far the person has come with an answer to it from this page. */
  progressOf(item: Item): 'none' | 'begun' | 'sending' | 'delivered';
  /** The link to its machine is down. */
  isCutOff(item: Item): boolean;
  isInSight: boolean;
  /** The page has the keyboard or the pointer, or its keys work from elsewhere. */
  isAttended: boolean;
  isAimingBelow(): boolean;
  now: number;
}

/** On a page that nobody is using, a notice gives way after this long. */
const NOTICE_MS = 10_000;

export const cardOf = (item: Item | undefined, isPicked = false): CardStage =>
  item ? { is: 'card', item, lastPrompt: item.prompt, isPicked } : { is: 'empty' };

export function advance(stage: CardStage, scene: Scene): CardStage {
  const { head, progressOf, isAttended, now } = scene;
  switch (stage.is) {
    case 'empty': {
      const found = stage.sought && scene.items.find(({ key }) => key === stage.sought?.key);
      if (stage.sought) return found ? cardOf(found, true) : stage;
      return head && (stage.isOffering || scene.isAimingBelow()) ? { is: 'empty', isOffering: true } : cardOf(head);
    }
    case 'ended': {
      const back = stage.wasCutOff && scene.items.find(({ key }) => key === stage.item.key);
      if (back && !hasChanged({ ...stage.item, prompt: stage.lastPrompt }, back)) return cardOf(back, true);
      const isStale = !isAttended && now - stage.at >= NOTICE_MS && progressOf(stage.item) === 'none';
      if (isStale || progressOf(stage.item) === 'delivered') return cardOf(head);
      return scene.isCutOff(stage.item) ? { ...stage, wasCutOff: true } : stage;
    }
    case 'card':
      return followCard(stage, scene);
  }
}

function followCard(stage: CardStage & { is: 'card' }, scene: Scene): CardStage {
  const { item, lastPrompt, isPicked } = stage;
  const { head, isInSight, now } = scene;
  const progress = scene.progressOf(item);
  const current = scene.items.find(({ key }) => key === item.key);
  const wasSeen = stage.wasSeen || isInSight;
  if (progress === 'sending') return stage;
  if (progress === 'delivered') return advance({ is: 'empty' }, scene);
  if (!current || hasChanged(item, current)) {
    const isMissed = wasSeen && (lastPrompt !== undefined || progress === 'begun');
    return isMissed ? advance({ is: 'ended', item, lastPrompt, at: now }, scene) : cardOf(current ?? head);
  }
  const isFiller = !lastPrompt || (isFinished(current) && !scene.isAttended);
  const givesWay = isFiller && !isPicked && progress === 'none' && head?.prompt && !isFinished(head);
  if (givesWay && head.key !== item.key) return cardOf(head);
  return { ...stage, item: current, lastPrompt: current.prompt ?? lastPrompt, wasSeen };
}

/** A restart of the daemon brings the same request under a new id, which is no change. */
function hasChanged({ prompt: before }: Item, { prompt: after }: Item): boolean {
  if (!before || !after || before.id === after.id) return false;
  return JSON.stringify(before.request) !== JSON.stringify(after.request);
}
