import { animNumbering } from './anim-numbering.js';
import { animationMissing } from './animation-missing.js';
import { animationShared } from './animation-shared.js';
import { cameraBlocksSwapped } from './camera-blocks-swapped.js';
import { cameraEndsEarly } from './camera-ends-early.js';
import { cameraEndsInCut } from './camera-ends-in-cut.js';
import { cameraFirstKey } from './camera-first-key.js';
import { cameraFovRange } from './camera-fov-range.js';
import { cameraHalfCut } from './camera-half-cut.js';
import { cameraKeyOrder } from './camera-key-order.js';
import { cameraLength } from './camera-length.js';
import { cameraSteps } from './camera-steps.js';
import { cameraTooFewKeys } from './camera-too-few-keys.js';
import { cameraTooManyKeys } from './camera-too-many-keys.js';
import { cameraWildControl } from './camera-wild-control.js';
import { clipMissing } from './clip-missing.js';
import { conflictingValues } from './conflicting-values.js';
import { danglingSubject } from './dangling-subject.js';
import { drawDistanceOrder } from './draw-distance-order.js';
import { duplicateSubject } from './duplicate-subject.js';
import { effectOutsideSection } from './effect-outside-section.js';
import { effectUnknown } from './effect-unknown.js';
import { extraColourRange } from './extra-colour-range.js';
import { headerFrames } from './header-frames.js';
import { ifpMissing } from './ifp-missing.js';
import { ifpTooLarge } from './ifp-too-large.js';
import { lineTooLong } from './line-too-long.js';
import { modelMissing } from './model-missing.js';
import { modelWithoutAnimation } from './model-without-animation.js';
import { morePairsThanAnimations } from './more-pairs-than-animations.js';
import { nameNotAscii } from './name-not-ascii.js';
import { nameTooLong } from './name-too-long.js';
import { needsUncompress } from './needs-uncompress.js';
import { noAudioTrack } from './no-audio-track.js';
import { packageName } from './package-name.js';
import { removalHidesNothing } from './removal-hides-nothing.js';
import type { Rule } from './rule.js';
import { sceneNameTooLong } from './scene-name-too-long.js';
import { scriptCannotHold, scriptDiffers, scriptStepMoved, scriptWaitsPastEnd } from './script-lines.js';
import { sectionCount } from './section-count.js';
import { sectionIncomplete } from './section-incomplete.js';
import { storiesNotRead, storiesUnconfirmed } from './stories-layout.js';
import { subjectNumbering } from './subject-numbering.js';
import { subtitleOrder } from './subtitle-order.js';
import { subtitleOverlap } from './subtitle-overlap.js';
import { subtitlePastEnd } from './subtitle-past-end.js';
import { subtitleTime } from './subtitle-time.js';
import { subtitleTooLong } from './subtitle-too-long.js';
import { textMissing } from './text-missing.js';
import { timingMismatch } from './timing-mismatch.js';
import { tooManyRecords } from './too-many-records.js';
import { tooManySpareModels } from './too-many-spare-models.js';
import { tooManyVehicleRemovals } from './too-many-vehicle-removals.js';
import { uncompressUnused } from './uncompress-unused.js';
import { unknownFlag } from './unknown-flag.js';
import { valueOutOfRange } from './value-out-of-range.js';
import { vehicleDetailsShort } from './vehicle-details-short.js';
import { wadMissing } from './wad-missing.js';

export const RULES: readonly Rule[] = [
  tooManyRecords,
  nameTooLong,
  nameNotAscii,
  valueOutOfRange,
  lineTooLong,
  sceneNameTooLong,
  noAudioTrack,
  tooManySpareModels,
  modelWithoutAnimation,
  animationShared,
  uncompressUnused,
  danglingSubject,
  subtitleTime,
  subtitleOrder,
  subtitleOverlap,
  subtitlePastEnd,
  scriptCannotHold,
  scriptDiffers,
  scriptWaitsPastEnd,
  scriptStepMoved,
  cameraTooFewKeys,
  cameraTooManyKeys,
  cameraFirstKey,
  cameraKeyOrder,
  cameraEndsEarly,
  cameraEndsInCut,
  cameraSteps,
  cameraHalfCut,
  ifpMissing,
  cameraWildControl,
  cameraBlocksSwapped,
  cameraFovRange,
  packageName,
  ifpTooLarge,
  animationMissing,
  morePairsThanAnimations,
  needsUncompress,
  textMissing,
  subtitleTooLong,
  wadMissing,
  storiesUnconfirmed,
  storiesNotRead,
  clipMissing,
  cameraLength,
  modelMissing,
  effectUnknown,
  extraColourRange,
  removalHidesNothing,
  sectionCount,
  sectionIncomplete,
  headerFrames,
  timingMismatch,
  duplicateSubject,
  subjectNumbering,
  animNumbering,
  unknownFlag,
  conflictingValues,
  vehicleDetailsShort,
  tooManyVehicleRemovals,
  drawDistanceOrder,
  effectOutsideSection,
];
