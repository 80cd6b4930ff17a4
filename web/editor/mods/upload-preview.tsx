import type { VNode } from 'preact';
import { stockGameOf, X_COLLECTION } from '../../../src/core/collection-names.js';
import { count } from '../../../src/core/wording.js';
import type { ConflictFragment } from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';
import { call, request } from '../api.js';
import { keepNewChange } from '../own-changes.js';
import { ask, typedIn } from '../ui/dialogs.js';
import { useQuery } from '../ui/hooks.js';
import { LongList, type Remark, Remarks } from '../ui/parts.js';
import { CHANGE } from '../workspace/documents.js';
import { choicesIn, Conflicts } from './conflicts.js';

/** Where files go. With no `into`, the server tells a game from a mod. `game` is what a new mod stands on. */
export interface Target {
  into?: string;
  game?: string;
}

export interface UploadReport {
  /** Names the files while the server keeps them. */
  upload?: string;
  changeNumber: number | null;
  collections: string[];
  newCollections: string[];
  changed: number;
  inWords?: string[];
  conflicts: ConflictFragment[];
  diagnostics: (Remark & { code: string })[];
}

const GAMES = graphql(`
  query GamesWithFiles {
    collections {
      name
      scenes(filter: { hasFiles: true }) {
        totalCount
      }
    }
  }
`);

const MOST_REMARKS = 30;

function Preview({ report }: { report: UploadReport }): VNode {
  const { collections, newCollections, inWords = [], conflicts, diagnostics } = report;
  // The dialog itself says that there are conflicts.
  const errors = diagnostics.filter(
    ({ severity, code }) => severity === 'ERROR' && code !== 'IMPORT_CONFLICT',
  );
  const warnings = diagnostics.filter(({ severity }) => severity !== 'ERROR');
  const places = collections.map(
    (name) => `“${name}”${newCollections.includes(name) ? ', which is new' : ''}`,
  );
  const folded = (remarks: Remark[], noun: string, isOpen: boolean): VNode | false =>
    remarks.length > 0 && (
      <details open={isOpen}>
        <summary>{count(remarks.length, noun)} about these files</summary>
        <LongList
          most={MOST_REMARKS}
          items={remarks.map((remark) => (
            <Remarks remarks={[remark]} />
          ))}
        />
      </details>
    );
  return (
    <>
      {places.length > 0 && <p>They go into {places.join(' and ')}.</p>}
      {conflicts.length > 0 && (
        <>
          <p>
            You and these files have each changed {count(conflicts.length, 'thing')}. Choose which version
            stays.
          </p>
          <Conflicts
            conflicts={conflicts}
            collection={collections[0] ?? ''}
            names={{ A: 'yours', B: 'the files' }}
          />
        </>
      )}
      <LongList items={inWords} />
      {folded(errors, 'error', true)}
      {folded(warnings, 'warning', inWords.length === 0)}
    </>
  );
}

/** A game's text folder, added by itself, looks just like a mod. */
function GameOrMod(): VNode {
  const collections = useQuery(GAMES, {}).data?.collections ?? [];
  const games = collections.flatMap(({ name, scenes }) =>
    stockGameOf(name) && scenes.totalCount > 0 ? [name] : [],
  );
  return (
    <label>
      These files are
      <select name="game">
        <option value="">a mod</option>
        {games.map((game) => (
          <option value={game}>part of the game “{game}” itself</option>
        ))}
      </select>
    </label>
  );
}

/**
 * Shows what a dry run would change, and stores it on the user's word. Gives the report, if it was stored. What was
 * taken for a new mod may go into a game instead.
 */
export async function confirmUpload(
  preview: UploadReport,
  target: Target,
): Promise<UploadReport | undefined> {
  const { upload, conflicts } = preview;
  const address = `/uploads/${upload}`;
  const isIdle = preview.changed + conflicts.length + (preview.inWords?.length ?? 0) === 0;
  const isNewMod = preview.newCollections.some((name) => !stockGameOf(name) && name !== X_COLLECTION);
  let chosen = target;
  const report = await ask({
    title: isIdle ? 'These files change no scene and no words' : 'What these files will change',
    action: 'Add them',
    body: (
      <>
        {isNewMod && !target.into && <GameOrMod />}
        <Preview report={preview} />
      </>
    ),
    answer(form) {
      const into = typedIn(form, 'game');
      const choice = choicesIn(form, conflicts).map(({ side, id }) => `${side}:${id}`);
      chosen = into ? { into } : target;
      return call<UploadReport>('POST', address, into ? { into, dryRun: 'true' } : { ...target, choice });
    },
  });
  if (!report) return call<undefined>('DELETE', address);
  // They go elsewhere, or someone has made a new conflict meanwhile.
  if (report.upload) return confirmUpload(report, chosen);
  // One Ctrl+Z too many must not take a whole game away. History can.
  const number = target.into === undefined ? null : report.changeNumber;
  const found = number && (await request(CHANGE, { since: number - 1, before: number + 1 })).changes.nodes[0];
  if (found) keepNewChange(found);
  return report;
}
