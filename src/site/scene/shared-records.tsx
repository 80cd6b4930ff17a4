import type { VNode } from 'preact';
import { Table } from '../components/table.js';
import { point } from '../words.js';
import type { ClassicScene } from './query.js';

export type SubjectNamer = (subject: number) => string;

export function Attachments({ rows, who }: { rows: ClassicScene['attachments']; who: SubjectNamer }): VNode {
  return (
    <Table
      caption="Attachments"
      rows={rows}
      columns={[
        ['Carried', ({ child }) => who(child)],
        ['By', ({ parent }) => who(parent)],
        ['Bone', ({ boneId }) => boneId],
      ]}
    />
  );
}

export function MapObjects({ caption, rows }: { caption: string; rows: ClassicScene['removals'] }): VNode {
  return (
    <Table
      caption={caption}
      rows={rows}
      columns={[
        ['Object', ({ model }) => model],
        ['Position', ({ position }) => point(position)],
        ['Radius', ({ radius }) => radius],
      ]}
    />
  );
}
