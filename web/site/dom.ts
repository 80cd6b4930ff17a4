export function all<Found extends Element = HTMLElement>(root: ParentNode, selector: string): Found[] {
  return [...root.querySelectorAll<Found>(selector)];
}

/** For an element that the templates always write. */
export function one<Found extends Element = HTMLElement>(root: ParentNode, selector: string): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** Reads a `data-` attribute that the templates filled with JSON. */
export function dataOf<Data>(element: HTMLOrSVGElement, name: string): Data {
  return JSON.parse(element.dataset[name] ?? 'null') as Data;
}

/** Keeps the state of a form in the address, so that it can be shared and gone back to. */
export function rememberInAddress(values: [name: string, value: string][]): void {
  const address = new URL(location.href);
  address.search = new URLSearchParams(values.filter(([, value]) => value !== '')).toString();
  history.replaceState(null, '', address);
}
