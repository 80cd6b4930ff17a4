import { fieldsOf } from '../../../formats/records/record-kind.js';
import type { TextFile } from '../../../formats/text/text-file.js';
import { playedFrames, writeTiming } from '../../edits/part-timing.js';
import { partOf, requireGta4 } from '../../edits/target.js';
import { allRows, scopesIn } from '../../records.js';
import { fileOf, hasReadOnlyCut, type Scene, withBytes } from '../../scene.js';
import { asEdited, mergeSpelling, type PlainLine, printMerged } from '../lines.js';
import { anyOf, mapThree, type Merger, type Three, type Versions, whole } from '../three-way.js';
import { classicCastLines } from './cast.js';
import { markMoments, type MergedSpan, moveMoments } from './clocks.js';
import { Disputes } from './disputes.js';
import { followCast } from './follow-cast.js';
import { mergeBlock, mergeEdges } from './merge-block.js';
import type { Place } from './merge-row.js';
import { disputeMovedRows } from './moved-rows.js';
import { alignChildren } from './outline.js';
import { type PartPlan, planParts, type SectionPlan } from './plan.js';
import { withWords } from './respell.js';
import { type CutLine, type CutNode, flatten, type Group, linesIn, type Member, treeOf } from './tree.js';

/** A block, or a line outside the blocks. */
function mergeNode(place: Place, versions: Versions<CutNode>): CutNode[] {
  const node = anyOf(versions);
  if (node.type !== 'line') return [mergeBlock(place, versions as Versions<Group>) ?? []].flat();
  const line = mergeSpelling(versions as Versions<CutLine>);
  return line ? [{ ...node, ...line }] : [];
}

function mergePart(disputes: Disputes, part: PartPlan): Group {
  const sections = new Map<SectionPlan, Group>();
  const children = part.children.flatMap((versions) => {
    if (anyOf(versions).type !== 'section') return mergeNode({ disputes, part, where: part.where }, versions);
    const plan = part.sections.get(versions);
    if (!plan) return [];
    const { sides, where } = plan;
    const inner = alignChildren(disputes, sides, where).flatMap((own) =>
      mergeNode({ disputes, part, where }, own),
    );
    const section = { ...mergeEdges(sides), children: inner };
    sections.set(plan, section);
    return [section];
  });
  followCast(part, sections);
  return { type: 'part', children };
}

/** The line with the numbers that its members and times have in the merged file. */
function renumbered(line: CutLine, cast: Map<Member, number>): PlainLine {
  const { kind, values, references, moments } = line;
  const changes = (kind ? fieldsOf(kind) : []).flatMap(([field, { firstSubject = 0 }]) => {
    const member = references[field];
    const number = member ? (cast.get(member) ?? 0) + firstSubject : moments[field]?.ms;
    return number === undefined || number === values[field]
      ? []
      : [[field, [String(number)]] as [string, string[]]];
  });
  return kind && changes.length > 0
    ? { ...line, text: withWords(kind, line.text, Object.fromEntries(changes)) }
    : line;
}

function printPart(part: Group, plan: PartPlan): PlainLine[] {
  const classic = classicCastLines(part).flatMap(({ member }, at) => (member ? [[member, at] as const] : []));
  const cast = new Map([...plan.cast, ...classic]);
  return flatten(part, (line) => renumbered(line, cast));
}

function spansOf(parts: PartPlan[]): Map<Group, MergedSpan> {
  const spans = new Map<Group, MergedSpan>();
  let partStartMs = 0;
  for (const { sections } of parts) {
    let startMs = 0;
    for (const { sides, durationMs } of sections.values()) {
      for (const section of [sides.base, sides.a, sides.b])
        spans.set(section, { partStartMs, startMs, durationMs });
      startMs += durationMs;
    }
    partStartMs += startMs;
  }
  return spans;
}

function namesOf(parts: Versions<CutNode>[], plans: PartPlan[]): Map<Group, string> {
  const scopes = [...parts, ...plans.flatMap(({ children }) => children)];
  return new Map(
    scopes.flatMap(({ base, a, b }, at) =>
      [base, a, b].flatMap((node) => (node && node.type !== 'line' ? [[node, String(at)] as const] : [])),
    ),
  );
}

/** Where each side changed a part's timing, neither has the frame numbers that follow from both. */
function withFrames(scene: Scene, parts: PartPlan[]): Scene {
  return parts.reduce((own, { timing: { retimed, leader, firstFrame } }, part) => {
    if (leader || retimed.length === 0) return own;
    requireGta4(own, 'parts');
    return writeTiming(own, part, firstFrame, playedFrames(partOf(own, { part })));
  }, scene);
}

/**
 * Merges three `.cut` files line by line, and each row field by field. First it settles which parts, sections and cast
 * members stay, since rows refer to those by numbers and times that differ from side to side.
 *
 * Null if the file can only be taken whole: its form is only read, or its lines would be read otherwise once merged.
 */
export function mergeCuts(merger: Merger, given: Three<Scene>): Uint8Array | null {
  const cuts = whole(mapThree(given, (scene) => (hasReadOnlyCut(scene) ? undefined : scene.cut)));
  if (!cuts) return null;
  const scenes = mapThree(given, (scene, side) =>
    cuts[side].file.mark ? withBytes(scene, 'cut', asEdited(cuts[side].file)) : scene,
  );
  const files = mapThree(scenes, treeOf);
  const trees = [files.base, files.a, files.b];
  const hasParts = scenes.a.format === 'gta4';
  const disputes = new Disputes(merger);

  trees.forEach(markMoments);
  const children = hasParts
    ? alignChildren(disputes, files, '')
    : [mapThree(files, (file) => file.children[0])];
  const plans = planParts(disputes, files, children, hasParts);
  const parts = [...plans.values()];
  const spans = spansOf(parts);
  for (const tree of trees) moveMoments(tree, spans);
  disputeMovedRows(disputes, files, namesOf(children, parts));

  let rows = 0;
  const lines = children.flatMap((versions) => {
    if (anyOf(versions).type === 'line') return mergeSpelling(versions as Versions<CutLine>) ?? [];
    const plan = plans.get(versions);
    if (!plan) return [];
    const part = mergePart(disputes, plan);
    rows += linesIn(part).filter(({ kind }) => kind).length;
    return printPart(part, plan);
  });

  const texts = mapThree(scenes, ({ cut }) => cut?.file as TextFile);
  const merged = withBytes(scenes.a, 'cut', printMerged(texts, lines));
  const scopes = parts.reduce((sum, { sections }) => sum + 1 + sections.size, 0);
  if (allRows(merged).length !== rows || scopesIn(merged).length !== scopes) return null;
  return fileOf(withFrames(merged, parts), 'cut')?.bytes ?? null;
}
