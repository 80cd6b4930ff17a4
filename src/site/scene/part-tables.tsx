import type { VNode } from 'preact';
import { clock } from '../../render/clock.js';
import { Table } from '../components/table.js';
import { decimal, point } from '../words.js';
import type { Part } from './query.js';
import { Attachments, MapObjects, type SubjectNamer } from './shared-records.js';

type PartSection = Part['sections'][number];

/** Sections mostly repeat each other's rows, so each is given once. */
function distinct<Row>(rows: Row[]): Row[] {
  return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
}

/** Rows of a kind that may stand in a part or in its sections. */
export function rowsOf<Row>(part: Part, pick: (scope: Part | PartSection) => Row[]): Row[] {
  return distinct([part, ...part.sections].flatMap(pick));
}

function sectionRowsOf<Row>(part: Part, pick: (section: PartSection) => Row[]): Row[] {
  return distinct(part.sections.flatMap(pick));
}

export function StagingTables({ part }: { part: Part }): VNode {
  return (
    <>
      <Table
        caption="Sections"
        rows={part.sections}
        columns={[
          ['Section', ({ index }) => index + 1],
          ['From', ({ startMs }) => clock(part.startMs + startMs, 1)],
          ['Animations', ({ anim }) => anim],
          ['Audio', ({ audio }) => audio],
          ['Camera', ({ camera }) => camera],
          ['Offset', ({ offset }) => offset && point(offset)],
          ['Orientation', ({ orientation }) => (orientation ? `${decimal(orientation)}°` : null)],
          ['Lights', ({ lights }) => lights.join(', ')],
        ]}
      />
      <Table
        caption="Blocking bounds"
        rows={part.blockingBounds}
        columns={[
          [
            'Corners, from the offset',
            ({ corners }) => corners.map((corner) => `(${point(corner)})`).join(' '),
          ],
          ['Height', ({ height }) => `${decimal(height)} m`],
        ]}
      />
      <MapObjects caption="Hidden map objects" rows={sectionRowsOf(part, ({ removals }) => removals)} />
      <MapObjects caption="Fixups" rows={rowsOf(part, ({ fixups }) => fixups)} />
      <Table
        caption="Draw distances"
        rows={part.drawDistances}
        columns={[
          ['From', ({ timeMs }) => clock(timeMs, 1)],
          ['Near clip', ({ nearClip }) => nearClip !== null && `${decimal(nearClip)} m`],
          ['Distance', ({ distance }) => `${decimal(distance)} m`],
        ]}
      />
      <Table
        caption="Unknown tags"
        rows={rowsOf(part, ({ unknownBlocks }) => unknownBlocks)}
        columns={[
          ['Tag', ({ tag }) => tag],
          ['Lines', ({ rows }) => rows.join(' / ')],
        ]}
      />
    </>
  );
}

export function CastTables({ part, who }: { part: Part; who: SubjectNamer }): VNode {
  const at = (timeMs: number): string => clock(part.startMs + timeMs, 1);
  return (
    <>
      <Table
        caption="Effects"
        rows={sectionRowsOf(part, ({ effects }) => effects)}
        columns={[
          ['Effect', ({ name }) => name],
          ['From', ({ startMs }) => at(startMs)],
          ['To', ({ endMs }) => at(endMs)],
          ['On', ({ subject }) => who(subject)],
          ['Bone', ({ boneId }) => boneId >= 0 && boneId],
        ]}
      />
      <Table
        caption="Variations"
        rows={rowsOf(part, ({ variations }) => variations)}
        columns={[
          ['Cast member', ({ subject }) => who(subject)],
          ['Component', ({ component, componentName }) => componentName ?? component],
          ['Drawable', ({ drawable }) => drawable],
          ['Texture', ({ texture }) => texture],
          ['From', ({ timeMs }) => timeMs !== null && at(timeMs)],
        ]}
      />
      <Table
        caption="Props"
        rows={rowsOf(part, ({ props }) => props)}
        columns={[
          ['Cast member', ({ subject }) => who(subject)],
          ['Anchor', ({ anchor, anchorName }) => anchorName ?? anchor],
          ['Prop', ({ propIndex }) => propIndex],
        ]}
      />
      <Attachments rows={rowsOf(part, ({ attachments }) => attachments)} who={who} />
      <Table
        caption="Vehicles"
        rows={sectionRowsOf(part, ({ vehicleDetails }) => vehicleDetails)}
        columns={[
          ['Cast member', ({ subject }) => who(subject)],
          ['Colours', ({ colours }) => colours.join(', ')],
          ['Dirt', ({ dirt }) => dirt],
          ['Livery', ({ livery }) => livery],
        ]}
      />
      <Table
        caption="Hidden vehicle parts"
        rows={sectionRowsOf(part, ({ vehicleRemovals }) => vehicleRemovals)}
        columns={[
          ['Cast member', ({ subject }) => who(subject)],
          ['Bone', ({ boneId }) => boneId],
        ]}
      />
    </>
  );
}
