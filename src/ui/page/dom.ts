// The page makes all its elements here. A string only ever becomes a text node.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = h('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', onClick);
  return element;
}

/** Leaves equal text alone, which keeps a selection and keeps a live region quiet. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

let ids = 0;
export const uniqueId = (): string => `id-${++ids}`;

export interface Widget<Data> {
  element: HTMLElement;
  update(data: Data): void;
}

/** Keeps one view per id in `parent`. A view never moves, so neither does the focus or a button under the pointer. */
export function keyedList<Item extends { id: string }>(parent: HTMLElement, create: (item: Item) => Widget<Item>) {
  const views = new Map<string, Widget<Item>>();
  return (items: Item[]): void => {
    for (const [id, view] of views) {
      if (items.some((item) => item.id === id)) continue;
      view.element.remove();
      views.delete(id);
    }
    for (const item of items) {
      const view = views.get(item.id) ?? create(item);
      if (!views.has(item.id)) parent.append(view.element);
      views.set(item.id, view);
      view.update(item);
    }
  };
}
