import type { VNode } from 'preact';
import { useEdition } from '../edition.js';

interface PortraitProps {
  models: readonly { name: string }[];
  collection?: string;
  /** Without it, the picture stands beside its name. */
  alt?: string;
}

/** The best picture of any of these models, on a site that has pictures. */
export function Portrait({ models, collection, alt = '' }: PortraitProps): VNode | null {
  const { drawn, href } = useEdition();
  const path = drawn?.portrait(models, collection);
  return path ? (
    <img class="portrait" src={href(path)} alt={alt} width={360} height={360} loading="lazy" />
  ) : null;
}
