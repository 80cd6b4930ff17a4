import type { VNode } from 'preact';
import { clock } from '../../render/clock.js';
import { Link } from '../components/links.js';
import { Section } from '../components/section.js';
import { Facts, isFilled, type Fact } from '../components/slate.js';
import { Table } from '../components/table.js';
import { paths } from '../paths.js';
import { point } from '../words.js';
import { subjectNamer } from './cast.js';
import type { ClassicScene } from './query.js';
import { Attachments, MapObjects } from './shared-records.js';

export function ClassicRecords({ scene }: { scene: ClassicScene }): VNode | null {
  const { offset, animationFile, particleEffects, attachments, removals, faceAnimations } = scene;
  const who = subjectNamer(scene, 0);
  const facts: Fact[] = [
    ['Offset in the world', offset && point(offset)],
    [
      'Animations',
      animationFile && <Link to={paths.animationFile(animationFile.id)}>{animationFile.name}</Link>,
    ],
    ['Extra colour', scene.extraColour],
    ['Uncompressed', scene.uncompressed.join(', ')],
    ['Export settings', scene.motion.join('; ')],
  ];
  const hasRows = [particleEffects, attachments, removals, faceAnimations, scene.storiesAnimations].some(
    (rows) => rows.length > 0,
  );
  if (!hasRows && !facts.some(([, value]) => isFilled(value))) return null;
  return (
    <Section title="Records">
      <Facts facts={facts} />
      <div class="records">
        <Table
          caption="Particle effects"
          rows={particleEffects}
          columns={[
            ['Effect', ({ name }) => name],
            ['From', ({ startMs }) => clock(startMs, 1)],
            [
              'To',
              ({ startMs, durationMs }) => (durationMs < 0 ? 'the end' : clock(startMs + durationMs, 1)),
            ],
            ['On', ({ object }) => who(object - 1)],
            ['Bone', ({ object, bone }) => object > 0 && bone],
            ['Position', ({ position }) => point(position)],
          ]}
        />
        <Attachments rows={attachments} who={who} />
        <MapObjects caption="Hidden map objects" rows={removals} />
        <Table
          caption="Animations, by an unconfirmed layout"
          rows={scene.storiesAnimations}
          columns={[
            ['Name', ({ name }) => name],
            ['Length', ({ durationMs }) => clock(durationMs, 1)],
          ]}
        />
        <Table
          caption="Face animations"
          rows={faceAnimations}
          columns={[
            ['File', ({ name }) => name],
            ['Length', ({ durationMs }) => clock(durationMs, 1)],
            ['Keys', ({ keyCount }) => keyCount],
          ]}
        />
      </div>
    </Section>
  );
}
