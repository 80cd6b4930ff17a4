import type { WorkspaceQuery } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';

export type StoredScene = NonNullable<WorkspaceQuery['scene']>;

/** Little enough to ask for every other second. */
export const SCENE_STATE = graphql(`
  query SceneState($id: ID!) {
    scene(id: $id, inherited: true) {
      ...State
    }
  }

  fragment State on Scene {
    revision
    files {
      sha256
    }
    collection {
      textFiles {
        language
        revision
      }
    }
  }
`);

export const WORKSPACE = graphql(`
  query Workspace($id: ID!) {
    scene(id: $id, inherited: true) {
      ...State
      id
      name
      game
      isInherited
      stageUrl
      shots {
        startMs
        endMs
      }
      collection {
        name
        base
        languages
      }
      files {
        name
        text
      }
      subtitles {
        key
        translations {
          language
          table
          text
          raw
        }
      }
      diagnostics {
        severity
        message
        file
        line
      }
      revisions(first: 50) {
        ...Past
      }
      ... on ClassicScene {
        animationSets {
          name
        }
      }
    }
  }

  fragment Past on Revision {
    number
    kind
    summary
    changes
    createdAt
    parent {
      id
      number
    }
  }
`);

export const EARLIER_REVISIONS = graphql(`
  query EarlierRevisions($id: ID!, $before: Int!) {
    scene(id: $id) {
      revisions(first: 500, before: $before) {
        ...Past
      }
    }
  }
`);

export const EDIT_SCENE = graphql(`
  mutation EditScene($id: ID!, $edits: [SceneEdit!]!, $revision: Int!) {
    result: sceneEdit(id: $id, edits: $edits, expectedRevision: $revision) {
      scene {
        id
        revision
      }
      warnings {
        code
        message
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);

export const REVERT_SCENE = graphql(`
  mutation RevertScene($id: ID!, $to: Int!, $revision: Int!) {
    result: sceneRevert(id: $id, toRevision: $to, expectedRevision: $revision) {
      scene {
        id
        revision
      }
      userErrors {
        code
        message
      }
    }
  }
`);

export const SET_WORDS = graphql(`
  mutation SetWords($input: TextSetInput!, $revision: Int!) {
    result: textSet(input: $input, expectedRevision: $revision) {
      revision
      warnings {
        code
        message
      }
      userErrors {
        code
        message
      }
    }
  }
`);

export const REMOVE_WORDS = graphql(`
  mutation RemoveWords($collection: String!, $key: String!, $language: String!, $revision: Int!) {
    result: textRemove(collection: $collection, key: $key, language: $language, expectedRevision: $revision) {
      revision
      userErrors {
        code
        message
      }
    }
  }
`);

export const ADD_LINE = graphql(`
  mutation AddLine($collection: String!, $line: LineInput!) {
    result: linesSet(collection: $collection, lines: [$line]) {
      keys
      warnings {
        code
        message
      }
      userErrors {
        code
        message
      }
    }
  }
`);

export const GAME_WORDS = graphql(`
  query GameWords($id: ID!) {
    scene(id: $id) {
      subtitles {
        key
        translations {
          language
          table
          text
          raw
        }
      }
    }
  }
`);
