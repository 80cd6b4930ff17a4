// A folder that an export of ours wrote has a label, by which all of it is compared with what was written.
import { InputError, locatingErrors } from '../../core/input-error.js';
import { LIMITS, refuseOversize } from '../../core/limits.js';
import { requireStorableText } from '../../core/refusal.js';
import { placesIn, type ModFolder } from '../../disk/mod-folder.js';
import { baseNameOf, readWhole, type Source } from '../../disk/source.js';
import { latin1Text } from '../../formats/binary/bytes.js';
import { glyphsOf } from '../../formats/gxt/font-map.js';
import {
  MANIFEST_NAME,
  MANIFEST_NOTES,
  readManifest,
  STAMP_NAME,
  type Manifest,
} from '../../formats/mod-source/manifest.js';
import { textIn } from '../../formats/text/decode.js';
import { requireRaisable } from '../../scenes/game-limits.js';
import { requireArea } from '../../scenes/script.js';
import { requireGame, type Collection } from '../contents/collections.js';
import { contentsOfExchange, exchangesOf, hashOfContents } from '../history/exchanges.js';
import { keyOf, partsToJson, type Part } from '../mods/part.js';
import { changesOf, inStoringOrder } from '../mods/parts.js';
import { scenePartOf } from '../mods/scene-parts.js';
import { valuePartOf } from '../mods/value-parts.js';
import { isUnchanged, receive, type Arrival } from './arrivals.js';
import type { ImportRun } from './import-run.js';

/** The manifest of a folder that an export of ours wrote, and the stamp of the state that it wrote. */
export interface Label {
  manifest: Manifest;
  source: Source;
  stamp: string;
}

/** Git's marks would otherwise be read as lines of the file. */
export function withoutGitConflict(bytes: Uint8Array): Uint8Array {
  const line =
    latin1Text(bytes)
      .split('\n')
      .findIndex((text) => text.startsWith('<<<<<<< ')) + 1;
  if (line === 0) return bytes;
  throw new InputError(
    'MERGE_CONFLICT',
    'A merge in git is not finished here. Keep one version, and take out the lines of <, = and >.',
    { line },
  );
}

export function labelOf(folder: ModFolder): Label | undefined {
  const inOwnFolder = placesIn(folder).filter(({ isOutside }) => !isOutside);
  const named = (name: string): Source | undefined =>
    folder.files.find(({ path }) => path === name) ?? inOwnFolder.find(({ path }) => path === name)?.source;
  const [source, stamp] = [named(MANIFEST_NAME), named(STAMP_NAME)];
  if (!source) return undefined;
  const manifest = locatingErrors({ file: source.label }, () => {
    refuseOversize(source.size, LIMITS.textBytes, 'a text file');
    return readManifest(withoutGitConflict(readWhole(source)));
  });
  return { manifest, source, stamp: stamp ? (textIn(stamp.read(0, 1000), 'utf-8')?.trim() ?? '') : '' };
}

export const arrivalOf = (incoming: Part | undefined, sources: readonly Source[]): Arrival => ({
  incoming,
  earlier: undefined,
  labels: new Map(sources.map((source) => [baseNameOf(source), source.label])),
});

/** The font maps, limits and notes of a manifest. */
export function valueArrivalsOf(mod: Collection, { manifest, source }: Label): Arrival[] {
  const notes = Object.entries(MANIFEST_NOTES).map(
    ([name, field]) => [field, manifest.notes[name] ?? {}] as const,
  );
  return locatingErrors({ file: source.label }, () => {
    for (const map of Object.values(manifest.fonts)) glyphsOf(map);
    for (const [name, value] of Object.entries(manifest.limits))
      requireRaisable([requireGame(mod)], name, value);
    for (const area of Object.values(manifest.notes.areas ?? {})) if (area) requireArea(area);
    return [['FONT', manifest.fonts] as const, ['LIMIT', manifest.limits] as const, ...notes].flatMap(
      ([field, values]) =>
        Object.entries(values).map(([name, value]) => {
          const part = valuePartOf(
            field,
            field === 'LIMIT' ? name : name.toLowerCase(),
            requireStorableText(String(value), name),
          );
          return arrivalOf(part, [source]);
        }),
    );
  });
}

export function removalArrivalsOf({ manifest, source }: Label): Arrival[] {
  return manifest.removedScenes.map((name) => arrivalOf(scenePartOf(name.toLowerCase(), [], true), [source]));
}

/** What the catalog last saw of this folder, or of the state that its stamp names. */
function earlierPartsOf(run: ImportRun, mod: Collection, { source, stamp }: Label, contents: string): Part[] {
  const known = exchangesOf(run.tx, 'MOD', { collectionName: mod.name });
  const here = run.options.isTemporary ? undefined : known.find(({ address }) => address === source.address);
  const written = known.find(({ mark, exported }) => exported && mark === stamp);
  const hash = hashOfContents(contents);
  // Another of our stamps at a known path means that an older copy was put there.
  const earlier =
    here && (here.mark === stamp || !written)
      ? here
      : (known.find(({ sha256 }) => sha256 === hash) ?? written);
  return earlier ? (contentsOfExchange(run.tx, earlier) as Part[]) : [];
}

/** Merges all the parts of a source or an installable mod of ours. `couldHold` tells those whose absence means something. */
export function receiveWhole(
  run: ImportRun,
  mod: Collection,
  label: Label,
  found: Arrival[],
  couldHold: (part: Part) => boolean,
): void {
  const { tx, options } = run;
  const { source, stamp } = label;
  const arrivals = new Map(
    found.flatMap((arrival) => (arrival.incoming ? [[keyOf(arrival.incoming), arrival] as const] : [])),
  );
  const parts = Array.from(arrivals.values(), ({ incoming }) => incoming as Part).sort(inStoringOrder);
  const contents = partsToJson(parts);
  const absent = (): Arrival => ({
    incoming: undefined,
    earlier: undefined,
    labels: new Map([['', source.label]]),
  });
  for (const earlier of earlierPartsOf(run, mod, label, contents))
    if (arrivals.has(keyOf(earlier)) || couldHold(earlier))
      arrivals.set(keyOf(earlier), { ...(arrivals.get(keyOf(earlier)) ?? absent()), earlier });

  const isSame = [...arrivals.values()].every((arrival) => isUnchanged(tx, mod, arrival));
  // Asked to take a folder that nobody has changed, the mod is made to match it.
  for (const held of isSame && options.overwriteEdits ? changesOf(tx, mod) : [])
    if (!arrivals.has(keyOf(held)) && couldHold(held))
      arrivals.set(keyOf(held), { ...absent(), earlier: held });
  const likeOf = ({ incoming, earlier }: Arrival): Part => (incoming ?? earlier) as Part;
  receive(
    run,
    mod,
    [...arrivals.values()].sort((a, b) => inStoringOrder(likeOf(a), likeOf(b))),
    isSame && options.overwriteEdits,
  );

  const address = options.isTemporary ? null : source.address;
  run.exchanges.push({
    collectionName: mod.name,
    kind: 'MOD',
    mark: stamp,
    address,
    contents,
    exported: false,
  });
}
