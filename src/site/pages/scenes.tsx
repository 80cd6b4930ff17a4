import { SCENE_ROWS, type SceneRow, sceneRows, SceneTable } from '../components/scene-table.js';
import { type Fact, Slate } from '../components/slate.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';
import { totalLength } from '../words.js';

export const scenesPage: PageKind = { path: paths.scenes, menu: 'Scenes', load };

async function load({ query }: Visit): Promise<Page> {
  const scenes = await sceneRows(query);
  return {
    title: 'Scenes',
    section: paths.scenes,
    source: { document: SCENE_ROWS },
    body: (
      <>
        <Slate kicker="Catalog" title="Scenes" facts={sceneTotals(scenes)} />
        <SceneTable scenes={scenes} />
      </>
    ),
  };
}

export function sceneTotals(scenes: SceneRow[]): Fact[] {
  const withFiles = scenes.filter(({ hasFiles }) => hasFiles).length;

  return [
    ['With files', withFiles || null],
    ['Listed only', scenes.length - withFiles || null],
    ['Length', totalLength(scenes.filter(({ hasFiles }) => hasFiles))],
  ];
}
