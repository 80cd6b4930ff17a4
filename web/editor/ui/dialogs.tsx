import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { useTask } from './hooks.js';
import { Problem } from './parts.js';

interface Question<Answer> {
  title: string;
  /** The label of the button that says yes. */
  action: string;
  body: ComponentChildren;
  /** Makes the answer from the form. If it throws, the message is shown and the dialog stays. */
  answer(form: FormData): Answer | Promise<Answer>;
}

type OpenQuestion = Question<unknown> & { close(answer: unknown): void };

let show: (change: (open: OpenQuestion[]) => OpenQuestion[]) => void = () => {};

/** Asks in a modal dialog. Gives undefined if it is dismissed. */
export function ask<Answer>(question: Question<Answer>): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const own: OpenQuestion = {
      ...question,
      close(answer) {
        show((open) => open.filter((other) => other !== own));
        resolve(answer as Answer);
      },
    };
    show((open) => [...open, own]);
  });
}

export const typedIn = (form: FormData, name: string): string => ((form.get(name) ?? '') as string).trim();

export function askForToken(wasWrong: boolean): Promise<string | undefined> {
  return ask({
    title: 'This server needs its token',
    action: 'Go on',
    body: (
      <label>
        {wasWrong ? 'That token is wrong. Type the one' : 'The token'} that it was started with
        <input name="token" type="password" required pattern="[ -~]+" />
      </label>
    ),
    answer: (form) => typedIn(form, 'token'),
  });
}

function Dialog({ question }: { question: OpenQuestion }): VNode {
  const [dialog, id, task] = [useRef<HTMLDialogElement>(null), useId(), useTask()];
  useEffect(() => dialog.current?.showModal(), []);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    task.run(async () => question.close(await question.answer(form)));
  };
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onCancel={(event) => task.isBusy && event.preventDefault()}
      onClose={() => question.close(undefined)}
    >
      <form class="stack" onSubmit={submit}>
        <h2 id={id}>{question.title}</h2>
        {question.body}
        <Problem text={task.error} />
        <p class="row answers">
          <button class="primary">{question.action}</button>
          {task.isBusy && <progress aria-label="Working" />}
          <button type="button" disabled={task.isBusy} onClick={() => dialog.current?.close()}>
            Cancel
          </button>
        </p>
      </form>
    </dialog>
  );
}

/** Where questions appear. A page has one. */
export function Dialogs(): VNode {
  const [open, setOpen] = useState<OpenQuestion[]>([]);
  show = setOpen;
  return (
    <>
      {open.map((question) => (
        <Dialog key={question} question={question} />
      ))}
    </>
  );
}
