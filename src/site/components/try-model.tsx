import type { VNode } from 'preact';
import type { TryModelQuery, TryModelQueryVariables } from '../../generated/site/graphql.js';
import { graphql } from '../../generated/site/index.js';
import { useEdition } from '../edition.js';
import { Section } from './section.js';

const TRY_MODEL = graphql(`
  query TryModel($file: FileInput!, $textures: FileInput, $as: String!, $scene: ID!) {
    modelFit(file: $file, textures: $textures, as: $as) {
      isSkinned
      boneCount
      scenes {
        scene {
          id
          stageUrl
        }
        verdict
        misfits {
          message
        }
      }
      diagnostics {
        message
      }
      stage(scene: $scene)
    }
  }
`);

export type { TryModelQuery, TryModelQueryVariables };

/** All that the page tells its script. */
export interface TryModelData {
  model: string;
  query: string;
}

/** It takes a server to try a model. */
export function TryModel({ name }: { name: string }): VNode | null {
  const data: TryModelData = { model: name, query: TRY_MODEL.toString() };
  return useEdition().isLive ? (
    <div class="needs-script">
      <Section title="Try your own model" note="Nothing is stored">
        <div class="try-model" data-try-model={JSON.stringify(data)} />
      </Section>
    </div>
  ) : null;
}
