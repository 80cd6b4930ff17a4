schema: schema.graphql
ignoreNoDocuments: true
emitLegacyCommonJSImports: false
generates:
  src/generated/graphql.ts:
    plugins: [typescript, typescript-resolvers]
    config:
      useTypeImports: true
      enumsAsTypes: true
      avoidOptionals: { defaultValue: true }
      contextType: ../api/context.js#Context
      mapperTypeSuffix: Source
      mappers:
        AnimationFile: ../api/sources.js#AnimationFile
        AnimationFileConnection: ../api/sources.js#AnimationFileConnection
        AnimationKeyConnection: ../api/sources.js#AnimationKeyConnection
        AnimationSet: ../api/sources.js#AnimationSet
        AnimationSetConnection: ../api/sources.js#AnimationSetConnection
        AnimationTrack: ../api/sources.js#AnimationTrack
        Camera: ../api/sources.js#Camera
        CastAnimation: ../api/sources.js#CastAnimation
        CastMember: ../api/sources.js#CastMember
        Change: ../api/sources.js#Change
        ChangeConnection: ../api/sources.js#ChangeConnection
        Character: ../api/sources.js#Character
        ClassicScene: ../api/sources.js#Scene
        ClipSuggestion: ../api/sources.js#ClipSuggestion
        Collection: ../api/sources.js#Collection
        File: ../api/sources.js#File
        GameMap: ../api/sources.js#GameMap
        Gta4Scene: ../api/sources.js#Scene
        Mission: ../api/sources.js#Mission
        Place: ../api/sources.js#Place
        Zone: ../api/sources.js#Zone
        Model: ../api/sources.js#Model
        ModelConnection: ../api/sources.js#ModelConnection
        ModelFit: ../api/sources.js#ModelFit
        ModelFile: ../api/sources.js#ModelFile
        Part: ../api/sources.js#Part
        Placement: ../api/sources.js#Placement
        Revision: ../api/sources.js#Revision
        Scene: ../api/sources.js#Scene
        SceneConnection: ../api/sources.js#SceneConnection
        SceneFit: ../catalog/actions/fit-model.js#SceneVerdict
        Scenery: ../api/sources.js#Scenery
        SearchHit: ../api/sources.js#SearchHit
        Section: ../api/sources.js#Section
        Shot: ../api/sources.js#Shot
        Still: ../api/sources.js#Still
        Subtitle: ../api/sources.js#Subtitle
        TextComparison: ../api/sources.js#TextComparison
        TextFile: ../api/sources.js#TextFile
  # Each client has an entry of its own, and so a `graphql` function that knows only its documents.
  src/generated/site/:
    documents: src/site/**/*.{ts,tsx}
    <<: &typed-documents
      preset: client
      presetConfig: { fragmentMasking: false }
      config:
        documentMode: string
        useTypeImports: true
        enumsAsTypes: true
        onlyOperationTypes: true
        skipTypename: true
        avoidOptionals: { field: true }

  src/generated/editor/:
    documents: web/editor/**/*.{ts,tsx}
    <<: *typed-documents
