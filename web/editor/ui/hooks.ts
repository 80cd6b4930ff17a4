import { useEffect, useReducer, useState } from 'preact/hooks';
import { messageOf, request, type Document } from '../api.js';

export interface Loaded<Data> {
  data?: Data;
  error?: string;
  reload: () => void;
}

/** A query's latest answer. With null for its variables, it is not asked. It is asked again when `moment` changes. */
export function useQuery<Data, Variables>(
  document: Document<Data, Variables>,
  variables: NoInfer<Variables> | null,
  moment?: unknown,
): Loaded<Data> {
  const [state, setState] = useState<Omit<Loaded<Data>, 'reload'>>({});
  const [round, reload] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    let isWanted = true;
    if (variables) {
      request(document, variables).then(
        (data) => isWanted && setState({ data }),
        (error: unknown) => isWanted && setState({ error: messageOf(error) }),
      );
    }
    return () => void (isWanted = false);
  }, [document, JSON.stringify(variables), round, moment]);
  return { ...state, reload };
}

export interface Task {
  isBusy: boolean;
  error?: string;
  /** Runs one thing at a time, and keeps its failure to show. */
  run: (work: () => Promise<unknown>) => void;
}

export function useTask(): Task {
  const [state] = useState<Omit<Task, 'run'>>({ isBusy: false });
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const set = (isBusy: boolean, error?: string): void => {
    Object.assign(state, { isBusy, error });
    redraw();
  };
  const run: Task['run'] = (work) => {
    if (state.isBusy) return;
    set(true);
    work().then(
      () => set(false),
      (error: unknown) => set(false, messageOf(error)),
    );
  };
  return { ...state, run };
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · Editor`), [title]);
}
