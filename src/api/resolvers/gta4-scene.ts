import { UNKNOWN_BLOCK } from '../../catalog/contents/look-ups/index.js';
import { flagMask, type Flag } from '../../formats/gta4-cut/flags.js';
import { ANCHORS, COMPONENTS, GTA4 } from '../../formats/gta4-cut/records.js';
import type { Resolvers, UnknownBlock } from '../../generated/graphql.js';
import { faceNameOf } from '../../scenes/cast.js';
import type { Context } from '../context.js';
import { load } from '../loaders.js';
import type { Part, Section } from '../sources.js';
import { recordReaders } from './records.js';

const inPart = recordReaders(({ sceneId, index }: Part) => ({ sceneId, part: index, section: null }));
const inSection = recordReaders(({ sceneId, part, index }: Section) => ({ sceneId, part, section: index }));

function atEitherLevel<Source>({ all, each }: ReturnType<typeof recordReaders<Source>>) {
  return {
    variations: all(GTA4.variation),
    props: all(GTA4.props),
    fixups: all(GTA4.fixup),
    attachments: all(GTA4.attachment),
    extraRooms: each(GTA4.extraRoom, 'name'),
    unknownBlocks: all<UnknownBlock>({ tag: UNKNOWN_BLOCK }),
  };
}

async function flagRows(part: Part, context: Context): Promise<{ flag: string | null; spelling: string }[]> {
  return (await load.flags(context, part.sceneId)).filter((row) => row.part === part.index);
}

async function knownFlags(part: Part, context: Context): Promise<Flag[]> {
  return [...new Set((await flagRows(part, context)).flatMap(({ flag }) => (flag as Flag | null) ?? []))];
}

export const gta4Resolvers: Resolvers = {
  Gta4Scene: { parts: (scene, _, context) => load.parts(context, scene.assetId) },
  Part: {
    ...atEitherLevel(inPart),
    sections: async (part, _, context) =>
      (await load.sections(context, part.sceneId)).filter((section) => section.part === part.index),
    flags: (part, _, context) => knownFlags(part, context),
    flagMask: async (part, _, context) => flagMask(await knownFlags(part, context)),
    unknownFlags: async (part, _, context) =>
      (await flagRows(part, context)).flatMap(({ flag, spelling }) => (flag ? [] : [spelling])),
    frames: async (part, args, context) =>
      (await inPart.last(GTA4.header, 'frames')(part, args, context)) ?? [],
    timecycleModifier: inPart.last(GTA4.timecycleModifier, 'name'),
    playerStart: inPart.last(GTA4.playerStart, 'position'),
    maxPeds: inPart.last(GTA4.maxPeds, 'count'),
    maxCars: inPart.last(GTA4.maxCars, 'count'),
    drawDistances: inPart.all(GTA4.drawDistance),
    blockingBounds: inPart.all(GTA4.blockingBounds),
    camcorder: inPart.all(GTA4.camcorder),
  },
  Section: {
    ...atEitherLevel(inSection),
    offset: inSection.last(GTA4.offset, 'position'),
    orientation: inSection.last(GTA4.orient, 'degrees'),
    anim: inSection.last(GTA4.anim, 'name'),
    audio: inSection.last(GTA4.audio, 'name'),
    camera: inSection.last(GTA4.camera, 'name'),
    animRange: async (section, args, context) =>
      (await inSection.all(GTA4.animRange)(section, args, context)).at(-1) ?? null,
    models: inSection.all(GTA4.models),
    compressions: inSection.all(GTA4.compression),
    lights: inSection.each(GTA4.lights, 'name'),
    effects: inSection.all(GTA4.effects),
    vehicleDetails: inSection.all(GTA4.vehicleDetails),
    vehicleRemovals: inSection.all(GTA4.vehicleRemoval),
    removals: inSection.all(GTA4.remove),
    time: inSection.each(GTA4.time, 'text'),
  },
  SectionModel: { faceAnimation: (row) => faceNameOf(row.faceAnimation ?? null) },
  Variation: { componentName: ({ component }) => COMPONENTS[component] ?? null },
  Prop: { anchorName: ({ anchor }) => ANCHORS[anchor] ?? null },
};
