import type { RunQuery } from '../../api/run-query.js';
import type {
  AnimationFileBytesQuery,
  AnimationFileIdsQuery,
  CollectionNamesQuery,
  ModelNamesQuery,
  SceneBytesQuery,
  SceneIdsQuery,
} from '../../generated/site-queries.js';
import { allNodes } from '../all-nodes.js';
import type { Page } from '../page.js';
import { animationFilePage } from '../pages/animation-file.js';
import { collectionPage } from '../pages/collection.js';
import { FIXED_PAGES } from '../pages/fixed.js';
import { modelPage } from '../pages/model.js';
import { paths } from '../paths.js';
import { scenePage } from '../scene/page.js';
import { staticSearchPage } from '../search/page.js';

const COLLECTION_NAMES = /* GraphQL */ `
  query CollectionNames {
    collections {
      name
    }
  }
`;

const SCENE_IDS = /* GraphQL */ `
  query SceneIds($after: String) {
    list: scenes(first: 500, after: $after) {
      nodes {
        id
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`;

const MODEL_NAMES = /* GraphQL */ `
  query ModelNames($after: String) {
    list: models(first: 500, after: $after) {
      nodes {
        name
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`;

const ANIMATION_FILE_IDS = /* GraphQL */ `
  query AnimationFileIds($after: String) {
    list: animationFiles(first: 500, after: $after) {
      nodes {
        id
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`;

const SCENE_BYTES = /* GraphQL */ `
  query SceneBytes($id: ID!) {
    scene(id: $id) {
      files {
        name
        sha256
        base64
      }
    }
  }
`;

const ANIMATION_FILE_BYTES = /* GraphQL */ `
  query AnimationFileBytes($id: ID!) {
    animationFile(id: $id) {
      file {
        name
        sha256
        base64
      }
    }
  }
`;

export interface PlannedPage {
  path: string;
  /** Null when its subject has just left the catalog. */
  load: () => Promise<Page | null>;
  /** The contents of the page's game files. */
  loadFiles?: () => Promise<{ name: string; sha256: string; base64: string | null }[]>;
}

/** Every page of a static site. */
export async function contentsOf(query: RunQuery): Promise<PlannedPage[]> {
  const { collections } = await query<CollectionNamesQuery>(COLLECTION_NAMES);
  const scenes = await allNodes<SceneIdsQuery>(query, SCENE_IDS);
  const models = await allNodes<ModelNamesQuery>(query, MODEL_NAMES);
  const animationFiles = await allNodes<AnimationFileIdsQuery>(query, ANIMATION_FILE_IDS);
  return [
    ...Array.from(FIXED_PAGES, ([path, page]) => ({ path, load: () => page(query) })),
    { path: paths.search, load: () => Promise.resolve(staticSearchPage()) },
    ...collections.map(({ name }) => ({
      path: paths.collection(name),
      load: () => collectionPage(query, name),
    })),
    ...scenes.map(({ id }) => ({
      path: paths.scene(id),
      load: () => scenePage(query, id, false),
      loadFiles: async () => (await query<SceneBytesQuery>(SCENE_BYTES, { id })).scene?.files ?? [],
    })),
    ...models.map(({ name }) => ({ path: paths.model(name), load: () => modelPage(query, name) })),
    ...animationFiles.map(({ id }) => ({
      path: paths.animationFile(id),
      load: () => animationFilePage(query, id, false),
      loadFiles: async () => {
        const { animationFile } = await query<AnimationFileBytesQuery>(ANIMATION_FILE_BYTES, { id });
        return animationFile ? [animationFile.file] : [];
      },
    })),
  ];
}
