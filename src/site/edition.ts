import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Drawn } from './drawn.js';

/** All that differs between the live site and a static one. */
export interface Edition {
  isLive: boolean;
  /** The server has the editor. */
  isEditable?: boolean;
  /** In place of the usual one. */
  title?: string;
  /** The pictures and videos of a static site. */
  drawn?: Drawn;
  /** The whole address of a path of the site, where its publisher has told it. */
  absolute?: (path: string) => string;
  /** The link from the page being made to a path of the site. */
  href: (path: string) => string;
  /** Null when the file cannot be had from this site. */
  download: (file: FileFacts) => string | null;
  /** Where the player loads a stage from. Null when this site does not publish it. */
  stage: (stage: StageRef) => string | null;
}

export interface StageRef {
  subject: 'scenes' | 'models';
  id: string;
  /** The API's address for it. */
  url: string | null;
}

export interface FileFacts {
  name: string;
  size: number;
  sha256: string;
  url: string | null;
}

export const EditionContext = createContext<Edition | null>(null);

export function useEdition(): Edition {
  const edition = useContext(EditionContext);
  if (!edition) throw new Error('Pages must be rendered by renderPage.');
  return edition;
}
