import type { VNode } from 'preact';
import { count } from '../../core/wording.js';
import type { ModelFileFactsFragment as FileOfModel } from '../../generated/site/graphql.js';
import { graphql } from '../../generated/site/index.js';
import { type StageRef, useEdition } from '../edition.js';
import { ModelLink } from './links.js';
import { Section } from './section.js';

graphql(`
  fragment ModelFileFacts on ModelFile {
    collection {
      name
    }
    boneCount
    triangleCount
    stageUrl
    textures {
      name
      dictionary
      width
      height
      alsoUsedBy
    }
  }
`);

const MOST_USERS = 20;

export function stageOfModelFile(name: string, { collection, stageUrl }: FileOfModel): StageRef {
  return { subject: 'models', id: `${collection.name}/${name}`, url: stageUrl };
}

function OtherUsers({ names }: { names: string[] }): VNode {
  if (names.length === 0) return <p class="muted">No other model in the catalog uses it.</p>;
  return (
    <p class="muted">
      Also used by{' '}
      {names.slice(0, MOST_USERS).map((name, index) => [index > 0 && ', ', <ModelLink name={name} />])}
      {names.length > MOST_USERS && ` and ${names.length - MOST_USERS} more`}.
    </p>
  );
}

export function ModelFile({ name, file }: { name: string; file: FileOfModel }): VNode {
  const url = useEdition().stage(stageOfModelFile(name, file));
  const { collection, triangleCount, boneCount, textures } = file;
  return (
    <Section
      title={`The model in ${collection.name}`}
      note={`${count(triangleCount, 'triangle')}, ${count(boneCount, 'bone')}`}
    >
      <div class="model-file">
        {url && <div class="needs-script" data-model={url} />}
        <ul>
          {textures.length === 0 && <li class="muted">It has no textures.</li>}
          {textures.map(({ name: texture, dictionary, width, height, alsoUsedBy }) => (
            <li>
              <code>{texture}</code>{' '}
              <small>
                {dictionary
                  ? `${width} × ${height}, in ${dictionary}`
                  : 'is missing: no imported TXD file has this texture'}
              </small>
              {dictionary && <OtherUsers names={alsoUsedBy} />}
            </li>
          ))}
        </ul>
      </div>
    </Section>
  );
}
