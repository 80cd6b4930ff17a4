import { type Diagnostic, isError } from '../../core/diagnostic.js';
import { InputError } from '../../core/input-error.js';
import { BrokenRules } from '../../core/refusal.js';
import { count } from '../../core/wording.js';
import { unifiedDiff } from '../../scenes/compare/unified-diff.js';
import { modelReplace } from '../../scenes/edits/model-replace.js';
import { newMisfits } from '../../scenes/model-fit.js';
import { requireCollection } from '../contents/collections.js';
import { countScenes, scenesWithInherited } from '../contents/look-ups/scenes.js';
import { bonesOf } from '../contents/stage/cast-models.js';
import { castOfScenes } from '../db/sql/scenes.js';
import type { Store } from '../db/store.js';
import { changeReportOf, commit, type ChangeReport, type NewRevision } from '../history/commit.js';
import { ensureMod } from '../history/new-collections.js';
import { openForChange, revisionsFor } from '../history/open-scene.js';
import { transact, type Guard, type Numbered } from '../history/transact.js';

export interface ModelReplacement extends Guard {
  collection: string;
  from: string;
  to: string;
  /** Also in the scenes that a mod takes from its game. */
  inherited?: boolean | null;
  /** Makes the mod if need be, on this game or on the one that uses the model. */
  create?: { game?: string };
}

export interface ModelReplaced extends ChangeReport, Numbered {
  /** The ids of all that use the old model. */
  scenes: string[];
  diff: string;
}

/** Replaces a model in every scene of a collection whose `.cut` names it, in one transaction. */
export function replaceModelEverywhere(store: Store, input: ModelReplacement): Promise<ModelReplaced> {
  const { from, to, inherited, create } = input;
  return transact(store, 'modelReplace', input, (tx) => {
    const collection = create
      ? ensureMod(
          tx,
          input.collection,
          create.game,
          ({ name }) => countScenes(tx, { collection: name, model: from }) > 0,
        )
      : requireCollection(tx, input.collection);
    const candidates = scenesWithInherited(tx, collection, { model: from });
    const named = castOfScenes(
      tx,
      candidates.map(({ assetId }) => assetId),
    ).filter(({ modelName, inferred }) => modelName === from.toLowerCase() && !inferred);
    const using = candidates.filter(({ assetId }) => named.some(({ sceneId }) => sceneId === assetId));
    const scenes = using.filter(({ isInherited }) => inherited || !isInherited);
    const left = using.length - scenes.length;
    const advice = `${count(left, 'scene')} that "${collection.name}" takes from its game still ${left === 1 ? 'has' : 'have'} "${from}". Include inherited scenes to replace it there too.`;
    if (scenes.length === 0)
      throw new InputError(
        'NOT_FOUND',
        `No .cut of "${collection.name}" uses the model "${from}".${left > 0 ? ` ${advice}` : ''}`,
        { field: ['from'] },
      );

    const diffs: string[] = [];
    function* replacements(): Iterable<NewRevision> {
      for (const { id } of scenes) {
        const open = openForChange(tx, id);
        const after = modelReplace(open.scene, { from, to });
        const broken = newMisfits(open.scene, after, (model) => bonesOf(tx, collection, model)).filter(
          isError,
        );
        if (broken.length > 0) throw new BrokenRules(broken);
        diffs.push(unifiedDiff(open.scene, after));
        yield* revisionsFor(tx, open, after);
      }
    }
    const outcomes = commit(tx, replacements());
    const leftOut: Diagnostic[] =
      left > 0 ? [{ severity: 'WARNING', code: 'INHERITED_SCENES_LEFT', message: advice }] : [];
    return { ...changeReportOf(outcomes, leftOut), scenes: scenes.map(({ id }) => id), diff: diffs.join('') };
  });
}
