import { suggestClips } from '../animation/suggest.js';
import { summarizeSet } from '../animation/summary.js';
import { InputError } from '../core/input-error.js';
import { LIMITS } from '../core/limits.js';
import { count } from '../core/wording.js';
import { quote } from '../formats/x/names.js';
import { readX } from '../formats/x/read.js';
import { zlib } from '../kinds/codecs.js';
import { chosenSets } from './chosen-sets.js';
import type { Invocation } from './invocation.js';
import { readInput } from './options.js';

const CAUSES = { START: '', JUMP: ', after a jump', REST: ', after a rest' };

/** All but the clips is comment, so that the output can be saved and given to `--clips` as it is. */
export function printSuggestion(
  cli: Invocation,
  path: string,
  { set, json }: { set?: string; json?: boolean },
): void {
  const { sets, suggestion } = readInput(
    path,
    (bytes) => {
      const document = readX(bytes, zlib);
      const suggested = suggestClips(document, set === undefined ? {} : chosenSets(document, set));
      if (suggested.clips.length === 0)
        throw new InputError('SET_EMPTY', 'The animation set has no keys to cut.');
      const summaries = document.sets.map((each, index) => ({
        index,
        name: each.name,
        ticksPerSecond: each.ticksPerSecond,
        boneCount: each.animations.length,
        ...summarizeSet(each),
      }));
      return { sets: summaries, suggestion: suggested };
    },
    LIMITS.animationBytes,
  );
  if (json) return cli.printJson({ sets, ...suggestion });
  for (const { index, name, boneCount, distinctTimes, firstTick, lastTick, ticksPerSecond } of sets) {
    const rate = ticksPerSecond ? `${ticksPerSecond} ticks a second` : 'no declared rate';
    const keys =
      distinctTimes > 0 ? `${count(distinctTimes, 'key')}, ticks ${firstTick} to ${lastTick}` : 'no keys';
    cli.print(`# Set ${index} ${quote(name)}: ${count(boneCount, 'bone')}, ${keys}, ${rate}`);
  }
  const option = sets.length > 1 ? `--set ${suggestion.allSets ? 'all' : suggestion.setIndex} ` : '';
  if (suggestion.clips.length === 1)
    cli.print('# The motion has no jump and no rest, so it may be one action.');
  cli.print(`# Keys count from 1. Save this list, name its clips, and split with ${option}--clips FILE`);
  for (const { name, from, to, fromTick, toTick, startsAt } of suggestion.clips)
    cli.print(`${`${name} ${from} ${to}`.padEnd(18)} # ticks ${fromTick} to ${toTick}${CAUSES[startsAt]}`);
}
