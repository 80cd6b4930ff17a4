import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { forBrowser } from '../remedies.js';
import { useTitle } from './hooks.js';

/** It scrolls into view, since a long form may have left it far from the button. */
export function Problem({ text, id }: { text: string | undefined; id?: string }): VNode | null {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => element.current?.scrollIntoView({ block: 'nearest' }), [text]);
  return text ? (
    <p class="problem" role="alert" id={id} ref={element}>
      {text}
    </p>
  ) : null;
}

export interface Remark {
  severity?: string;
  code?: string;
  message: string;
  file?: string | null;
  line?: number | null;
}

export function Remarks({ remarks }: { remarks: readonly Remark[] }): VNode | null {
  return remarks.length > 0 ? (
    <ul class="remarks">
      {remarks.map(({ severity = 'WARNING', code, message, file, line }) => (
        <li class={severity.toLowerCase()}>
          <b>{severity === 'ERROR' ? 'Error' : 'Warning'}</b>{' '}
          {file && <code>{line ? `${file}:${line}` : file}</code>} {forBrowser({ code, message })}
        </li>
      ))}
    </ul>
  ) : null;
}

/** The first items of a list that may be long, and a button for more. */
export function LongList({
  items,
  most = 12,
}: {
  items: readonly ComponentChildren[];
  most?: number;
}): VNode {
  const [shown, setShown] = useState(most);
  return (
    <ul class="long-list">
      {items.slice(0, shown).map((item) => (
        <li>{item}</li>
      ))}
      {items.length > shown && (
        <li>
          <button type="button" onClick={() => setShown(shown * 10)}>
            And {(items.length - shown).toLocaleString('en')} more…
          </button>
        </li>
      )}
    </ul>
  );
}

interface FrameProps {
  title: string;
  /** The site's page of the same subject. */
  site?: string;
  /** What stands in the bar, after the title. */
  tools?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/** The bar and the main part of every page. */
export function Frame({ title, site = '/', tools, class: name = 'page', children }: FrameProps): VNode {
  useTitle(title);
  return (
    <>
      <header class="masthead bar">
        <a class="brand" href="/edit/">
          Editor
        </a>
        <h1>{title}</h1>
        {tools}
        <a class="to-site" href={site}>
          Back to the site
        </a>
      </header>
      <main class={name}>{children}</main>
    </>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface FileButtonProps {
  accept: string;
  isMultiple?: boolean;
  onFiles(files: [File, ...File[]]): void;
  children: ComponentChildren;
}

export function FileButton({ accept, isMultiple, onFiles, children }: FileButtonProps): VNode {
  const onChange = ({ currentTarget }: Event): void => {
    const input = currentTarget as HTMLInputElement;
    const [first, ...others] = input.files ?? [];
    // The same file can then be chosen again.
    input.value = '';
    if (first) onFiles([first, ...others]);
  };
  return (
    <label class="button">
      {children}
      <input type="file" multiple={isMultiple} accept={accept} onChange={onChange} />
    </label>
  );
}
