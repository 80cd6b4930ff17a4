import { useMemo } from 'preact/hooks';
import { GAMES } from '../../../src/core/game.js';
import type { Scene } from '../../../src/scenes/scene.js';
import { numberedLabel } from '../../../src/stage/actors/describe-fit.js';
import { type Footing, footingOf } from '../../../src/stage/actors/footing.js';
import type { Stage } from '../../../src/stage/stage.js';
import type { ActorIdentity } from './documents.js';

export interface PlacedActor extends Footing {
  identity: ActorIdentity;
  /** Stays with the actor when another leaves the cast. */
  key: string;
  /** Tells it from others of its model. */
  label: string;
  colour: string;
  /** It then goes where the bone that carries it goes. */
  isAttached: boolean;
}

const NOBODY: Stage['actors'] = [];

export const hasOwnActors = ({ game, cut }: Scene): boolean => GAMES[game].ifpLoading === 'package' && !!cut;

/** Where each actor stands as the scene starts. */
export function useFootings(stage: Stage | undefined): PlacedActor[] {
  const actors = stage?.actors ?? NOBODY;
  return useMemo(() => {
    const models = actors.map(({ name }) => name);
    const roles = actors.map(({ name, takes }) => `${name} ${takes[0]?.clip?.name ?? ''}`);
    return actors.map(({ index, name, colour, model, takes, attachment }, at) => ({
      ...footingOf(model, takes[0]?.clip ?? null),
      identity: { index, model: name, animation: takes[0]?.clip?.name },
      key: numberedLabel(roles, at),
      label: numberedLabel(models, at),
      colour,
      isAttached: !!attachment,
    }));
  }, [actors]);
}
