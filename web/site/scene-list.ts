import { count } from '../../src/core/wording.js';
import { all, dataOf, one, rememberInAddress } from './dom.js';

type SortValue = string | number | null | undefined;

interface Row {
  element: HTMLElement;
  facets: Record<string, string[]>;
  order: Record<string, SortValue>;
}

const collator = new Intl.Collator('en', { numeric: true });

/** Filters and sorts in place. `sort` in the address names a column, with "-" in front for descending. */
export function enhanceSceneList(list: HTMLElement): void {
  const selects = all<HTMLSelectElement>(list, 'select');
  const headings = all(list, '[data-sort]');
  // Scenes with no files are a group of their own, and stay below the others in any order.
  const groups = all(list, 'tbody').map((body) => ({ body, rows: all(body, '[data-facets]').map(rowOf) }));
  const asked = new URLSearchParams(location.search);
  let sort = asked.get('sort') ?? '';

  function show(): void {
    const [column, direction] = sort.startsWith('-') ? [sort.slice(1), -1] : [sort, 1];
    const matches = ({ facets }: Row): boolean =>
      selects.every(({ name, value }) => !value || facets[name]?.includes(value));
    for (const { body, rows } of groups) {
      for (const row of rows) row.element.hidden = !matches(row);
      body.hidden = !rows.some(matches);
      if (column)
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
    one(list, 'output').textContent = count(
      groups.flatMap(({ rows }) => rows.filter(matches)).length,
      'scene',
    );
  }

  function change(): void {
    show();
    rememberInAddress([...selects.map(({ name, value }): [string, string] => [name, value]), ['sort', sort]]);
  }

  for (const select of selects) {
    const wanted = asked.get(select.name)?.toLowerCase();
    select.value = [...select.options].find(({ value }) => value.toLowerCase() === wanted)?.value ?? '';
    select.addEventListener('change', change);
  }
  for (const heading of headings) {
    const column = heading.dataset.sort ?? '';
    const button = document.createElement('button');
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener('click', () => {
      sort = sort === column ? `-${column}` : column;
      change();
    });
  }
  show();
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
