import type { ComponentChildren, VNode } from 'preact';
import { useEdition } from '../edition.js';

interface EditLinkProps {
  /** The editor's page and its subject, such as `{ scene: 'sa/intro1a' }`. */
  to?: Record<string, string>;
  class?: string;
  children: ComponentChildren;
}

/** Shows only where the server takes edits. */
export function EditLink({ to, class: name = 'button edit', children }: EditLinkProps): VNode | null {
  const { isEditable, href } = useEdition();
  return isEditable ? (
    <a class={name} href={href(to ? `edit/?${new URLSearchParams(to).toString()}` : 'edit/')}>
      {children}
    </a>
  ) : null;
}
