import type { VNode } from 'preact';
import { groupBy } from '../../core/group-by.js';
import { count } from '../../core/wording.js';
import { SceneLink } from '../components/links.js';
import { Fold } from '../components/section.js';
import { extent, tenths } from './units.js';
import type { GroundPoint } from './view-cone.js';

interface PlacesMapProps {
  zones: readonly { name: string; min: GroundPoint; max: GroundPoint }[];
  scenes: readonly { id: string; name: string; zone: string | null; position: GroundPoint }[];
}

const SIDE = 560;
const MARGIN = 16;
const LEAST_METRES = 100;
const LABEL = { width: 64, height: 14 };

/** The scenes from above, over the outlines of the zones. North is up. */
export function PlacesMap({ zones, scenes }: PlacesMapProps): VNode {
  const points = [...zones.flatMap(({ min, max }) => [min, max]), ...scenes.map(({ position }) => position)];
  const [[left, right], [bottom, top]] = [extent(points.map(({ x }) => x)), extent(points.map(({ y }) => y))];
  const metres = Math.max(right - left, top - bottom, LEAST_METRES);
  const scale = (SIDE - 2 * MARGIN) / metres;
  const at = ({ x, y }: GroundPoint): GroundPoint => ({
    x: tenths(SIDE / 2 + (x - (left + right) / 2) * scale),
    y: tenths(SIDE / 2 - (y - (bottom + top) / 2) * scale),
  });
  // A name is left out where it would run into one before it. The list below has them all.
  const labelled: GroundPoint[] = [];
  const fits = (point: GroundPoint): boolean =>
    labelled.every(
      ({ x, y }) => Math.abs(x - point.x) > LABEL.width || Math.abs(y - point.y) > LABEL.height,
    ) && labelled.push(point) > 0;

  return (
    <figure class="places">
      <svg
        class="screen"
        viewBox={`0 0 ${SIDE} ${SIDE}`}
        role="img"
        aria-label={`Where ${count(scenes.length, 'outdoor scene')} play`}
      >
        {zones.map(({ name, min, max }) => (
          <rect
            {...at({ x: min.x, y: max.y })}
            width={tenths((max.x - min.x) * scale)}
            height={tenths((max.y - min.y) * scale)}
          >
            <title>{name}</title>
          </rect>
        ))}
        {scenes.map(({ name, zone, position }) => {
          const { x, y } = at(position);
          const side = x > SIDE - 2 * LABEL.width ? -1 : 1;
          return (
            <>
              <circle cx={x} cy={y} r={4}>
                <title>{zone ? `${name}: ${zone}` : name}</title>
              </circle>
              {fits({ x, y }) && (
                <text x={x + 8 * side} y={y + 4} text-anchor={side < 0 ? 'end' : undefined}>
                  {name}
                </text>
              )}
            </>
          );
        })}
      </svg>
      <figcaption class="muted">
        Outdoor scenes{zones.length > 0 && ', over the zones'}. North is up, and the map is{' '}
        {Math.round(metres).toLocaleString('en')} m across.
      </figcaption>
      <Fold title="By zone">
        <dl>
          {groupBy(scenes, ({ zone }) => zone ?? 'No zone')
            .sort(([a], [b]) => a.localeCompare(b, 'en'))
            .map(([zone, own]) => (
              <>
                <dt>{zone}</dt>
                <dd>{own.map(({ id, name }) => [<SceneLink id={id} name={name} />, ' '])}</dd>
              </>
            ))}
        </dl>
      </Fold>
    </figure>
  );
}
