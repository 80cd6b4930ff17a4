// One rule for every field: leaving it saves it, and what is not stored stays until it is mended or discarded.
import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import { useWatched } from '../../player/hooks.js';
import { messageOf, Refusal } from '../api.js';

/** What was put into one field or form, and is not stored. Plain data, so that it can survive a reload. */
export interface Entry<Value = unknown, Was = unknown> {
  /** For the user, such as "Line PRO_01, Start (ms)". It names a record by what it is, and not by its index. */
  name: string;
  value: Value;
  /** What was there when the typing began. */
  was: Was;
  state: 'typing' | 'sending' | 'refused';
  problem?: string;
  /** The part of the value that is at fault. */
  path?: string[];
  /** What the page needs to show the field again. */
  place?: unknown;
}

/** It must fail by rejecting, and not by throwing. */
type Save = (entry: Entry) => Promise<unknown>;

export class Unsaved {
  private readonly entries = new Map<string, Entry>();
  /** As each was given with the last keystroke, when the page showed the record that is meant. */
  private readonly saves = new Map<string, Save>();
  private readonly watchers = new Set<() => void>();

  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  get all(): Entry[] {
    return [...this.entries.values()];
  }

  get(name: string): Entry | undefined {
    return this.entries.get(name);
  }

  put(entry: Entry, save?: Save): void {
    this.entries.set(entry.name, entry);
    if (save) this.saves.set(entry.name, save);
    for (const watcher of this.watchers) watcher();
  }

  discard(name: string): void {
    this.entries.delete(name);
    this.saves.delete(name);
    for (const watcher of this.watchers) watcher();
  }

  leave(name: string): void {
    const save = this.saves.get(name);
    if (save && this.get(name)?.state === 'typing') void this.send(name, save);
  }

  async send(name: string, save: Save): Promise<void> {
    const typed = this.get(name);
    if (!typed) return;
    const sent: Entry = { ...typed, state: 'sending', problem: undefined, path: undefined };
    try {
      const saving = save(sent);
      this.put(sent);
      await saving;
      if (this.get(name) === sent) this.discard(name);
    } catch (error) {
      const now = this.get(name);
      const path = (error instanceof Refusal && error.errors[0]?.field) || [];
      if (now === sent) this.put({ ...sent, state: 'refused', problem: messageOf(error), path });
      // The user has typed on, over something that was never stored.
      else if (now?.state === 'typing') this.put({ ...now, was: sent.was });
    }
  }
}

export interface Scope {
  unsaved: Unsaved;
  /** What the fields within are about, from the outside in. */
  names: string[];
  place?: unknown;
}

export const ScopeContext = createContext<Scope | null>(null);

export interface EntryHandle<Value, Was> {
  name: string;
  entry: Entry<Value, Was> | undefined;
  type: (value: Value, was: Was) => void;
  leave: () => void;
  discard: () => void;
}

/** Outside any scope, the entry lasts as long as its field. */
export function useEntry<Value, Was>(
  label: string,
  save: (entry: Entry<Value, Was>) => Promise<unknown>,
): EntryHandle<Value, Was> {
  const [own] = useState((): Scope => ({ unsaved: new Unsaved(), names: [] }));
  const { unsaved, names, place } = useContext(ScopeContext) ?? own;
  const name = [...names, label].join(', ');
  useWatched(unsaved);
  // A field that is taken off the page gets no blur.
  useLayoutEffect(() => () => unsaved.leave(name), [name]);
  return {
    name,
    entry: unsaved.get(name) as Entry<Value, Was> | undefined,
    type: (value, was) => unsaved.put({ name, value, was, place, state: 'typing' }, save as Save),
    leave: () => unsaved.leave(name),
    discard: () => unsaved.discard(name),
  };
}
