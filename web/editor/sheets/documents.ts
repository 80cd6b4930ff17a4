import type { ImportLinesMutation } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';

export const LINES = graphql(`
  query Lines($collection: ID!, $format: LinesFormat!, $unused: Boolean!) {
    lines(ids: [$collection], format: $format, unused: $unused) {
      name
      base64
    }
  }
`);

export const PROGRESS = graphql(`
  query LineProgress($collection: String!) {
    lineProgress(collection: $collection) {
      language
      total
      unchanged
    }
  }
`);

export const IMPORT_LINES = graphql(`
  mutation ImportLines(
    $collection: String!
    $files: [FileInput!]!
    $wordsOnly: Boolean!
    $allCells: Boolean!
    $skipBadRows: Boolean!
    $prefer: MergeSide
    $choices: [MergeChoiceInput!]
    $dryRun: Boolean!
  ) {
    result: linesImport(
      collection: $collection
      files: $files
      wordsOnly: $wordsOnly
      allCells: $allCells
      skipBadRows: $skipBadRows
      prefer: $prefer
      choices: $choices
      dryRun: $dryRun
    ) {
      changed {
        id
        changes
      }
      conflicts {
        ...Conflict
      }
      change {
        ...OwnChange
      }
      skippedRows
      skipped {
        code
        severity
        message
        file
        line
      }
      cellsLeft
      warnings {
        severity
        code
        message
        file
        line
      }
      userErrors {
        code
        message
      }
    }
  }
`);

export type Outcome = ImportLinesMutation['result'];
