import { clock } from '../../render/clock.js';
import { SCENE_ROWS, sceneRows, SceneTable, type SceneRow } from '../components/scene-table.js';
import { Slate, type Fact } from '../components/slate.js';
import type { Page, PageKind, Visit } from '../page.js';
import { paths } from '../paths.js';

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
  const totalMs = scenes.reduce((total, { durationMs }) => total + (durationMs ?? 0), 0);
  return [
    ['With files', withFiles || null],
    ['Listed only', scenes.length - withFiles || null],
    ['Length', totalMs > 0 && clock(totalMs)],
  ];
}
