import type { VNode } from 'preact';
import { groupBy } from '../../core/group-by.js';
import { count } from '../../core/wording.js';
import { animationNames, UNCHECKED_NAMES } from '../../render/cast-roles.js';
import { AnimationNames } from '../components/animation-names.js';
import { CharacterLink, ModelLink } from '../components/links.js';
import { Section } from '../components/section.js';
import { partsOf, type Scene } from './query.js';

// A long GTA IV scene gives each model dozens of clips.
const MOST_UNFOLDED = 4;

export function Cast({ scene }: { scene: Scene }): VNode | null {
  if (scene.cast.length === 0) return null;
  const isGuessed = scene.cast.some(({ inferred }) => inferred);
  const hasParts = partsOf(scene).length > 1;
  return (
    <Section
      title="Cast"
      note={
        isGuessed
          ? 'Guessed from the names of its animations'
          : scene.cast.some(({ isModelLabelled, vehicle }) => isModelLabelled || vehicle?.isModelLabelled) &&
            UNCHECKED_NAMES
      }
    >
      <ul class="cast">
        {groupBy(scene.cast, ({ model }) => model.name).map(([name, roles]) => {
          const parts = [...new Set(roles.map(({ part }) => part + 1))];
          const character = roles[0]?.character;
          const animationCount = animationNames(roles).length;
          return (
            <li>
              <div>
                <ModelLink name={name} />{' '}
                {character && [<CharacterLink collection={scene.collection.name} name={character} />, ' ']}
                {roles[0]?.vehicle && `${roles[0].vehicle.name} `}
                {hasParts && <small>{`${parts.length > 1 ? 'parts' : 'part'} ${parts.join(', ')}`}</small>}
              </div>
              {animationCount <= MOST_UNFOLDED ? (
                <AnimationNames roles={roles} />
              ) : (
                <details>
                  <summary>{count(animationCount, 'animation')}</summary>
                  <AnimationNames roles={roles} />
                </details>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

/** Names the cast member that a record refers to by number. */
export function subjectNamer(scene: Scene, part: number): (subject: number) => string {
  const cast = scene.cast.filter((member) => member.part === part);
  const names = new Map(cast.map(({ subject, model }) => [subject, model.name]));
  return (subject) => (subject < 0 ? 'the world' : `${names.get(subject) ?? 'nobody'} (${subject})`);
}
