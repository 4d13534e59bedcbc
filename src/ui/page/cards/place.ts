import type { PermissionRequest } from '../../../core/answers.ts';
import { type Child, h } from '../dom.ts';
import { reveal } from '../reveal.ts';

/** Where a call would run. The same command means something else in another folder, so that stands out. */
export function placeView({ project, folder }: PermissionRequest): Child {
  if (!project && !folder) return undefined;
  const line = (label: string, path: string | undefined, look?: string) =>
    path && h('p', { class: look }, h('span', {}, label), ' ', h('span', { class: 'file' }, reveal(path)));
  const lines =
    project === folder
      ? [line('Runs in the project', project)]
      : [line('Project', project), line(project ? 'Runs in another folder' : 'Runs in', folder, project && 'warning')];
  return h('div', { class: 'place' }, lines);
}
