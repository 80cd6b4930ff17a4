import type { Diagnostic } from '../../core/diagnostic.js';
import type { Game } from '../../core/game.js';
import { InputError } from '../../core/input-error.js';
import { baseNameOf, readWhole, type Source, stemIn } from '../../disk/source.js';
import type { ScenePartKind } from '../../kinds/kind.js';
import type { Destination, DestinationOptions } from './destination.js';
import type { PlannedFile, PlannedScene } from './plan.js';
import type { SlotClaims } from './slot-claims.js';

export interface GroupingOptions extends Pick<DestinationOptions, 'hasScene'> {
  /** For checking, where two folders may each have their own copy of a scene. */
  keepPlacesApart?: boolean;
}

interface Pending {
  source: Source;
  kind: ScenePartKind;
  destination: Destination;
  onPlanned?: (file: PlannedFile) => void;
}

/** Gathers files of one name into scenes. */
export class SceneGrouper {
  private readonly scenes = new Map<string, PlannedScene>();
  private readonly faces: Pending[] = [];

  constructor(
    private readonly claims: SlotClaims,
    private readonly options: GroupingOptions,
  ) {}

  add(source: Source, kind: ScenePartKind, destination: Destination, onPlanned?: Pending['onPlanned']): void {
    if (stemIn(source).trim() === '' || /^\.+$/.test(stemIn(source))) {
      throw new InputError('INVALID_VALUE', 'A scene takes its name from its file, and this file has none.');
    }
    // Nothing else reads one until its scene is indexed, when a fault would cost the whole batch.
    kind.verify?.(readWhole(source));
    const pending = { source, kind, destination, onPlanned };
    if (kind.possibleScenes) this.faces.push(pending);
    else this.place(pending, stemIn(source));
  }

  gamesIn(place: string): Game[] {
    const here = [...this.scenes.values()].filter(({ files }) =>
      files.some(({ source }) => source.place === place),
    );
    return here.map(({ destination }) => destination.game);
  }

  finish(diagnostics: Diagnostic[]): PlannedScene[] {
    for (const face of this.faces) {
      const owner = face.kind
        .possibleScenes?.(stemIn(face.source))
        .find(
          (name) =>
            this.scenes.has(this.keyOf(face, name)) ||
            [face.destination.collection, face.destination.gameCollection].some((held) =>
              this.options.hasScene?.(held, name),
            ),
        );
      if (owner) this.place(face, owner);
      else {
        const message =
          'A face animation is named SCENE_ACTOR.anm, and there is no such scene. Import it with or after its scene.';
        const severity = face.source.explicit ? 'ERROR' : 'WARNING';
        diagnostics.push({ severity, code: 'FACE_WITHOUT_SCENE', message, file: face.source.label });
      }
    }
    return [...this.scenes.values()];
  }

  private keyOf({ source, destination }: Pending, name: string): string {
    return `${this.options.keepPlacesApart ? source.place : ''} ${destination.collection}/${name}`;
  }

  private place(pending: Pending, name: string): void {
    const { source, kind, destination } = pending;
    const file = { source, name: baseNameOf(source), slot: `${stemIn(source)}.${kind.role}` };
    if (!this.claims.claim(destination.collection, file)) return;
    const scene = this.scenes.get(this.keyOf(pending, name)) ?? { destination, name, files: [] };
    scene.files.push(file);
    this.scenes.set(this.keyOf(pending, name), scene);
    pending.onPlanned?.(file);
  }
}
