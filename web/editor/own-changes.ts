// What this tab has stored, on any of its pages, for Undo and Redo.

export type Step = 'undo' | 'redo';

export interface OwnChange {
  number: number;
  /** Tells it from the change of that number in another catalog, which this address may come to serve. */
  createdAt: string;
  /** The name of the field in which it was typed. */
  field?: string;
}

const keyOf = (step: Step): string => `cutscenes-${step}`;

/** The next one to take back comes last. */
export const ownChanges = (step: Step): OwnChange[] =>
  JSON.parse(sessionStorage.getItem(keyOf(step)) ?? '[]') as OwnChange[];

export function forgetChange(step: Step, number: number): void {
  sessionStorage.setItem(
    keyOf(step),
    JSON.stringify(ownChanges(step).filter((own) => own.number !== number)),
  );
}

export function keepChange(step: Step, { number, createdAt, field }: OwnChange): void {
  forgetChange(step, number);
  sessionStorage.setItem(keyOf(step), JSON.stringify([...ownChanges(step), { number, createdAt, field }]));
}

/** After a new change, there is nothing to redo. */
export function keepNewChange(change: OwnChange): void {
  keepChange('undo', change);
  sessionStorage.removeItem(keyOf('redo'));
}
