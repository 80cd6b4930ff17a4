import type { ObjectHead, Reference } from './children.js';
import type { XAnimation } from './document.js';
import { refuseOversizeX, refuseTooManyObjects } from './limits.js';
import { quote } from './names.js';
import type { Scanner } from './scanner.js';

/** Objects by name and by GUID. */
export class Directory<T> {
  private readonly byName = new Map<string | null, T>();
  private readonly byGuid = new Map<string | null, T>();

  add({ name, guid }: ObjectHead, value: T): void {
    if (name !== null) this.byName.set(name, value);
    if (guid !== null) this.byGuid.set(guid, value);
  }

  find({ name, guid }: Reference): T | undefined {
    return this.byName.get(name) ?? this.byGuid.get(guid);
  }
}

/** References may point forwards, so they are gathered during the walk and followed after it. */
export class Links {
  private readonly frameNames = new Directory<string | null>();
  private readonly looseAnimations = new Directory<XAnimation>();
  private readonly unclaimed = new Map<XAnimation, ObjectHead>();
  private readonly targets: [Reference, XAnimation][] = [];
  private readonly members: [Reference, XAnimation[]][] = [];
  private hasFrames = false;

  addFrame(head: ObjectHead): void {
    this.frameNames.add(head, head.name);
    this.hasFrames = true;
  }

  /** An Animation outside any set, which a set may refer to. */
  addLooseAnimation(head: ObjectHead, animation: XAnimation): void {
    this.looseAnimations.add(head, animation);
    this.unclaimed.set(animation, head);
  }

  addTarget(reference: Reference, animation: XAnimation): void {
    this.targets.push([reference, animation]);
  }

  addMember(reference: Reference, animationsOfSet: XAnimation[]): void {
    this.members.push([reference, animationsOfSet]);
  }

  resolve(scanner: Scanner): void {
    this.resolveTargets(scanner);
    this.resolveMembers(scanner);
    for (const { name, typeSpan } of this.unclaimed.values()) {
      scanner.warn('X_LOOSE_ANIMATION', `The Animation ${quote(name)} belongs to no set.`, typeSpan.start);
    }
  }

  private resolveTargets(scanner: Scanner): void {
    for (const [reference, animation] of this.targets) {
      const frameName = this.frameNames.find(reference);
      animation.bone = reference.name ?? frameName ?? null;
      // A file with no frames at all is animation for a skeleton that is kept elsewhere.
      if (frameName !== undefined || !this.hasFrames) continue;
      const message = `The Frame ${quote(reference.name)} is animated, but the file does not define it.`;
      scanner.warn('X_MISSING_FRAME', message, reference.span.start);
    }
  }

  private resolveMembers(scanner: Scanner): void {
    let blockCount = 0;
    let valueBytes = 0;
    for (const [reference, animations] of this.members) {
      const animation = this.looseAnimations.find(reference);
      if (!animation) {
        const message = `The set refers to ${quote(reference.name)}, but the file has no such Animation at its top level.`;
        scanner.warn('X_MISSING_ANIMATION', message, reference.span.start);
        continue;
      }
      // Each reference counts as a copy, or a small file could stand for any amount of work.
      refuseTooManyObjects((blockCount += animation.blocks.length + animation.attachments.length));
      for (const { values } of animation.blocks) refuseOversizeX((valueBytes += values.byteLength));
      animations.push(animation);
      this.unclaimed.delete(animation);
    }
  }
}
