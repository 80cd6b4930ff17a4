import { count } from '../../src/core/wording.js';
import { all, dataOf, one, rememberInAddress } from './dom.js';

type SortValue = string | number | null | undefined;

interface Row {
  element: HTMLElement;
  facets: Record<string, string[]>;
  order: Record<string, SortValue>;
}

const FILTERS = ['game', 'collection', 'flag', 'model'];

const collator = new Intl.Collator('en', { numeric: true });

/** Filters and sorts in place. `sort` in the address names a column, with "-" in front for descending. */
export function enhanceSceneList(list: HTMLElement): void {
  const selects = all<HTMLSelectElement>(list, 'select');
  const headings = all(list, '[data-sort]');
  // Scenes with no files are a group of their own, and stay below the others in any order.
  const groups = all(list, 'tbody').map((body) => ({ body, rows: all(body, '[data-facets]').map(rowOf) }));
  const everyRow = groups.flatMap(({ rows }) => rows);
  const clear = one(list, '[data-clear]');
  const notice = one(list, '[data-no-match]');

  // The address is the one place that holds the state, so the list cannot disagree with it.
  const asked = (name: string): string => new URLSearchParams(location.search).get(name) ?? '';
  const has = ({ facets }: Row, name: string): boolean =>
    facets[name]?.some((value) => value.toLowerCase() === asked(name).toLowerCase()) ?? false;

  function show(): void {
    const sort = asked('sort');
    const [column, direction] = sort.startsWith('-') ? [sort.slice(1), -1] : [sort, 1];
    const filters = FILTERS.filter(asked);
    const shown = new Set(everyRow.filter((row) => filters.every((name) => has(row, name))));
    const matches = (row: Row): boolean => shown.has(row);
    for (const select of selects) select.value = optionFor(select, asked(select.name)).value;
    for (const { body, rows } of groups) {
      for (const row of rows) row.element.hidden = !matches(row);
      body.hidden = !rows.some(matches);
      body.append(
        ...rows
          .toSorted((a, b) => compare(a.order[column], b.order[column], direction))
          .map(({ element }) => element),
      );
    }
    for (const heading of headings) {
      heading.ariaSort =
        heading.dataset.sort === column ? (direction > 0 ? 'ascending' : 'descending') : null;
    }
    one(list, 'output').textContent = count(shown.size, 'scene');
    const unknown = filters.find((name) => !everyRow.some((row) => has(row, name)));
    notice.textContent = unknown
      ? `No scene here has the ${unknown} “${asked(unknown)}”.`
      : 'No scene matches all of these filters.';
    notice.hidden = shown.size > 0 || filters.length === 0;
    clear.hidden = filters.length === 0;
  }

  function change(changes: Record<string, string>): void {
    rememberInAddress([...FILTERS, 'sort'].map((name) => [name, changes[name] ?? asked(name)]));
    show();
  }

  for (const select of selects)
    select.addEventListener('change', () => change({ [select.name]: select.value }));
  clear.addEventListener('click', () => {
    change(Object.fromEntries(FILTERS.map((name) => [name, ''])));
    selects[0]?.focus();
  });
  addEventListener('popstate', show);
  for (const heading of headings) {
    const column = heading.dataset.sort ?? '';
    const button = document.createElement('button');
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener('click', () =>
      change({ sort: asked('sort') === column ? `-${column}` : column }),
    );
  }
  show();
}

/** A value that no scene has gets an option too, so that the control shows what is in force. */
function optionFor(select: HTMLSelectElement, wanted: string): HTMLOptionElement {
  const known = [...select.options].find(({ value }) => value.toLowerCase() === wanted.toLowerCase());
  return known ?? select.appendChild(new Option(wanted, wanted));
}

function rowOf(element: HTMLElement): Row {
  return { element, facets: dataOf(element, 'facets'), order: dataOf(element, 'order') };
}

/** Blanks come last in either direction. */
function compare(a: SortValue, b: SortValue, direction: number): number {
  if (a == null || b == null) return Number(a == null) - Number(b == null);
  return (
    direction *
    (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b)))
  );
}
