import type {
  AddActorMutationVariables,
  UpdateActorMutationVariables,
} from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';

/** Names an actor so that the server finds it, even if the cast has since been renumbered. */
export interface ActorIdentity {
  index: number;
  model: string;
  animation?: string;
}

export type ActorChange = Omit<AddActorMutationVariables | UpdateActorMutationVariables, 'id' | 'requestId'> &
  // Without an index, the actor is a new one.
  Partial<ActorIdentity>;

export const ADD_ACTOR = graphql(`
  mutation AddActor(
    $id: ID!
    $model: String!
    $clip: ClipChoice
    $position: PlaceInput
    $heading: Float
    $requestId: String!
  ) {
    result: actorAdd(
      id: $id
      model: $model
      clip: $clip
      position: $position
      heading: $heading
      requestId: $requestId
    ) {
      ...Directed
    }
  }
`);

export const UPDATE_ACTOR = graphql(`
  mutation UpdateActor(
    $id: ID!
    $index: Int!
    $model: String!
    $animation: String
    $clip: ClipChoice
    $position: PlaceInput
    $heading: Float
    $seen: String
    $requestId: String!
  ) {
    result: actorUpdate(
      id: $id
      index: $index
      expectedModel: $model
      expectedAnimation: $animation
      clip: $clip
      position: $position
      heading: $heading
      expectedValue: $seen
      requestId: $requestId
    ) {
      ...Directed
    }
  }
`);

graphql(`
  fragment Directed on ScenePayload {
    change {
      ...OwnChange
    }
    warnings {
      code
      message
    }
    userErrors {
      code
      message
      field
    }
  }
`);
