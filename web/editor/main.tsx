import { render, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import './styles/index.css';
import { call } from './api.js';
import { FilePage } from './clips/file-page.js';
import { ModPage } from './mods/mod-page.js';
import { StartPage } from './start-page.js';
import { Dialogs } from './ui/dialogs.js';
import { useTask } from './ui/hooks.js';
import { Frame, Problem } from './ui/parts.js';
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

/** Without its token, a server that others can reach shows the games alone, as though there were no mods. */
function Admitted({ children }: { children: VNode }): VNode | null {
  const [isAdmitted, setAdmitted] = useState(false);
  const task = useTask();
  const knock = (): void => task.run(() => call('GET', '/edit/access').then(() => setAdmitted(true)));
  useLayoutEffect(knock, []);
  if (isAdmitted) return children;
  return task.error ? (
    <Frame title="Not signed in">
      <Problem text={task.error} />
      <p>
        <button onClick={knock}>Try again</button>
      </p>
    </Frame>
  ) : null;
}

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
    <Admitted>{page ?? <StartPage />}</Admitted>
    <Dialogs />
  </>,
  document.body,
);
