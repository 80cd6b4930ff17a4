import type {
  AddActorMutationVariables,
  UpdateActorMutationVariables,
} from '../../../src/generated/editor/graphql.js';
import { graphql } from '../../../src/generated/editor/index.js';

export type ActorChange = Omit<
  AddActorMutationVariables | UpdateActorMutationVariables,
  'id' | 'requestId'
> & {
  /** Without it, the actor is a new one. */
  index?: number;
};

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
    $clip: ClipChoice
    $position: PlaceInput
    $heading: Float
    $requestId: String!
  ) {
    result: actorUpdate(
      id: $id
      index: $index
      expectedModel: $model
      clip: $clip
      position: $position
      heading: $heading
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
