import type { VNode } from 'preact';
import { count } from '../../core/wording.js';
import { clock } from '../../render/clock.js';
import { Link } from '../components/links.js';
import { Fold, Section } from '../components/section.js';
import { Facts } from '../components/slate.js';
import { paths } from '../paths.js';
import { BoundsPlan } from '../plots/bounds-plan.js';
import { point } from '../words.js';
import { subjectNamer } from './cast.js';
import { CastTables, rowsOf, StagingTables } from './part-tables.js';
import { partsOf, type Part, type Scene } from './query.js';

export function PartRecords({ scene }: { scene: Scene }): VNode | null {
  const parts = partsOf(scene);
  if (parts.length === 0) return null;
  return (
    <Section title="Records" note="Times are on the scene’s clock">
      {parts.map((part) => (
        <Fold
          title={`Part ${part.index + 1}`}
          note={`${clock(part.startMs, 1)} to ${clock(part.startMs + part.durationMs, 1)}, ${count(part.sections.length, 'section')}`}
          open={part.index === 0}
        >
          <PartFacts part={part} />
          <div class="records">
            <StagingTables part={part} />
            <CastTables part={part} who={subjectNamer(scene, part.index)} />
          </div>
        </Fold>
      ))}
    </Section>
  );
}

export function BlockingBounds({ parts }: { parts: Part[] }): VNode | null {
  const bounded = parts.filter(({ blockingBounds }) => blockingBounds.length > 0);
  if (bounded.length === 0) return null;
  return (
    <Section title="Blocking bounds" note="Areas kept free of passers-by, from above">
      <div class="bounds">
        {bounded.map(({ index, blockingBounds }) => (
          <div class="plan screen">
            <BoundsPlan label={`Part ${index + 1}`} bounds={blockingBounds} />
          </div>
        ))}
      </div>
    </Section>
  );
}

function PartFacts({ part }: { part: Part }): VNode {
  const flags = part.flags.length + part.unknownFlags.length > 0 && (
    <ul class="tags">
      {part.flags.map((flag) => (
        <li>
          <Link to={paths.flags} anchor={flag}>
            {flag}
          </Link>
        </li>
      ))}
      {part.unknownFlags.map((flag) => (
        <li>{flag} (unknown)</li>
      ))}
    </ul>
  );
  return (
    <Facts
      facts={[
        ['Flags', flags],
        ['Frames', part.frames.join(', ')],
        ['Text table', part.missionTextName],
        ['Timecycle modifier', part.timecycleModifier],
        ['Player start', part.playerStart && point(part.playerStart)],
        ['Most pedestrians', part.maxPeds],
        ['Most cars', part.maxCars],
        ['Extra rooms', rowsOf(part, ({ extraRooms }) => extraRooms).join(', ')],
        [
          'Camcorder, as in the file',
          part.camcorder.map(({ startMs, endMs }) => `${startMs} to ${endMs} ms`).join(', '),
        ],
      ]}
    />
  );
}
