import type { ComponentChildren, VNode } from 'preact';
import { UNCHECKED_NAME } from '../../render/cast-roles.js';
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

interface NamedIn {
  collection: string;
  name: string;
}

export function MissionLink({ collection, name }: NamedIn): VNode {
  return <Link to={paths.mission(`${collection}/${name}`)}>{name}</Link>;
}

export function CharacterLink({ collection, name }: NamedIn): VNode {
  return (
    <Link class="character" to={paths.character(`${collection}/${name}`)}>
      {name}
    </Link>
  );
}

export function ModelLabelled(): VNode {
  return <small class="muted">({UNCHECKED_NAME})</small>;
}
