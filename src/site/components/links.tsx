import type { ComponentChildren, VNode } from 'preact';
import { useEdition } from '../edition.js';
import { paths } from '../paths.js';

interface LinkProps {
  to: string;
  anchor?: string;
  class?: string;
  children: ComponentChildren;
}

export function Link({ to, anchor, ...rest }: LinkProps): VNode {
  return <a href={useEdition().href(to) + (anchor ? `#${anchor}` : '')} {...rest} />;
}

export function SceneLink({ id, name = id }: { id: string; name?: string }): VNode {
  return (
    <Link class="name" to={paths.scene(id)}>
      {name}
    </Link>
  );
}

export function ModelLink({ name }: { name: string }): VNode {
  return (
    <Link class="name" to={paths.model(name)}>
      {name}
    </Link>
  );
}

export function CollectionLink({ name }: { name: string }): VNode {
  return <Link to={paths.collection(name)}>{name}</Link>;
}
