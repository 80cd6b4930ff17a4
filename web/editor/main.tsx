import { render, type VNode } from 'preact';
import './styles/index.css';
import { FilePage } from './clips/file-page.js';
import { ModPage } from './mods/mod-page.js';
import { StartPage } from './start-page.js';
import { Dialogs } from './ui/dialogs.js';
import { Workspace } from './workspace/workspace.js';

/** By the parameter of the address that names the page's subject. */
const PAGES: Record<string, (subject: string) => VNode> = {
  scene: (id) => <Workspace id={id} />,
  mod: (name) => <ModPage name={name} />,
  file: (id) => <FilePage id={id} />,
};

const parameters = new URLSearchParams(location.search);
const [page] = Object.entries(PAGES).flatMap(([name, show]) =>
  parameters.has(name) ? [show(parameters.get(name) ?? '')] : [],
);

// A double click on a button is one click.
document.addEventListener(
  'click',
  (event) => {
    if (event.detail < 2 || !(event.target as Element).closest('button:not([data-repeats])')) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

render(
  <>
    {page ?? <StartPage />}
    <Dialogs />
  </>,
  document.body,
);
