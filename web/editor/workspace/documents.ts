import type { WorkspaceQuery } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';

export type StoredScene = NonNullable<WorkspaceQuery['scene']>;

/** Little enough to ask for every other second. */
export const LATEST_CHANGE = graphql(`
  query LatestChange {
    changes(first: 1) {
      nodes {
        number
      }
    }
  }
`);

export const WORKSPACE = graphql(`
  query Workspace($id: ID!) {
    changes(first: 1) {
      nodes {
        number
      }
    }
    scene(id: $id, inherited: true) {
      revision
      id
      name
      game
      isInherited
      stageUrl
      description
      mission
      ownMission
      cast {
        model {
          name
        }
        character
        description
        isModelLabelled
      }
      sound {
        url
        durationMs
        isOwn
      }
      soundProblem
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
        sha256
        text
      }
      subtitles {
        key
        sceneTimeMs
        durationMs
        text
        speaker
        speakerGuess {
          speaker
          confidence
        }
        translations {
          language
          table
          text
          raw
        }
      }
      diagnostics {
        code
        severity
        message
        file
        line
      }
      ... on ClassicScene {
        area
        animationSets {
          name
        }
        scriptWaits {
          timeMs
          latestMs
          steps {
            key
            durationMs
            longestMs
          }
        }
      }
    }
  }
`);

/** A mutation that asks for this can be taken back with Undo. */
export const OWN_CHANGE = graphql(`
  fragment OwnChange on Change {
    number
    createdAt
  }
`);

export const CHANGE = graphql(`
  query OneChange($since: Int!, $before: Int!) {
    changes(since: $since, before: $before) {
      nodes {
        ...OwnChange
      }
    }
  }
`);

export const UNDO = graphql(`
  mutation Undo($number: Int!, $requestId: String) {
    result: changeUndo(number: $number, requestId: $requestId) {
      change {
        ...OwnChange
        undoes
        changed {
          id
        }
        inWords(first: 1) {
          lines
          totalCount
        }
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

export const EDIT_SCENE = graphql(`
  mutation EditScene(
    $id: ID!
    $edits: [SceneEdit!]!
    $area: Int
    $madeOn: SceneVersionInput
    $overwrite: Boolean
    $requestId: String!
  ) {
    result: sceneEdit(
      id: $id
      edits: $edits
      area: $area
      madeOn: $madeOn
      overwrite: $overwrite
      requestId: $requestId
    ) {
      change {
        ...OwnChange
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

export const SET_WORDS = graphql(`
  mutation SetWords($input: TextSetInput!, $seen: String, $requestId: String!) {
    result: textSet(input: $input, expectedValue: $seen, requestId: $requestId) {
      change {
        ...OwnChange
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

export const REMOVE_WORDS = graphql(`
  mutation RemoveWords(
    $collection: String!
    $key: String!
    $language: String!
    $seen: String
    $requestId: String!
  ) {
    result: textRemove(
      collection: $collection
      key: $key
      language: $language
      expectedValue: $seen
      requestId: $requestId
    ) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);

export const ADD_LINE = graphql(`
  mutation AddLine($collection: String!, $line: LineInput!, $requestId: String!) {
    result: linesSet(collection: $collection, lines: [$line], requestId: $requestId) {
      keys
      change {
        ...OwnChange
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

export const DESCRIBE_SCENE = graphql(`
  mutation DescribeScene(
    $id: ID!
    $description: String
    $mission: String
    $area: Int
    $seen: String
    $requestId: String!
  ) {
    result: sceneDescribe(
      id: $id
      description: $description
      mission: $mission
      area: $area
      expectedValue: $seen
      requestId: $requestId
    ) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);

export const DESCRIBE_MODEL = graphql(`
  mutation DescribeModel(
    $collection: String!
    $model: String!
    $character: String
    $description: String
    $seen: String
    $requestId: String!
  ) {
    result: modelDescribe(
      collection: $collection
      model: $model
      character: $character
      description: $description
      expectedValue: $seen
      requestId: $requestId
    ) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);

export const ACCEPT_SPEAKERS = graphql(`
  mutation AcceptSpeakers($id: ID!, $requestId: String!) {
    result: speakersAccept(id: $id, requestId: $requestId) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);

export const SET_SPEAKER = graphql(`
  mutation SetSpeaker(
    $collection: String!
    $key: String!
    $speaker: String
    $seen: String
    $requestId: String!
  ) {
    result: speakerSet(
      collection: $collection
      key: $key
      speaker: $speaker
      expectedValue: $seen
      requestId: $requestId
    ) {
      change {
        ...OwnChange
      }
      userErrors {
        code
        message
        field
      }
    }
  }
`);
