import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clock as clockText } from '../../../src/render/clock.js';
import type { Scale } from '../../player/timeline.js';
import { isEnter, Subject, type TextEntry, useField } from '../ui/field.js';
import { Problem } from '../ui/parts.js';
import { type Draft, nameOfLine, useEditor, wordsField } from '../workspace/editor.js';

const WIDTH_PX = 340;

function WordsBox({ draft }: { draft: Draft }): VNode {
  const editor = useEditor();
  const { session, select } = editor;
  const { key, sceneTimeMs, durationMs, language } = draft;
  const line = { sceneTimeMs, durationMs, language };
  const add = async (typed: string, { name }: TextEntry): Promise<void> => {
    const done = await session.perform({ line, text: typed.trim() }, name);
    if (done.key) select({ lines: [`${done.key} 1`] });
  };
  const label = `Words in ${language}`;
  const { entry, attributes, leave } = useField({
    label,
    ...(key ? wordsField(editor, key, language) : { value: '', save: add }),
  });
  const [input, wasTyped] = [useRef<HTMLTextAreaElement>(null), useRef(false)];
  const close = (): void => select({ draft: undefined });
  useLayoutEffect(() => {
    const [opener, box] = [document.activeElement as HTMLElement | null, input.current];
    box?.focus();
    box?.select();
    return () => void (document.activeElement === box && opener?.focus({ preventScroll: true }));
  }, []);
  useLayoutEffect(() => {
    if (wasTyped.current && !entry) close();
    wasTyped.current = entry !== undefined;
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isEnter(event) && !key && !entry) session.attempt({ line, text: '' });
    if (event.key === 'Escape' || (isEnter(event) && !entry)) close();
    attributes.onKeyDown(event);
  };
  return (
    <>
      <textarea
        {...attributes}
        ref={input}
        rows={2}
        readOnly={!key && entry?.state === 'sending'}
        aria-label={label}
        placeholder="Type the words, then Enter"
        onKeyDown={onKeyDown}
        onBlur={entry ? leave : close}
      />
      <Problem text={entry?.problem} />
    </>
  );
}

/** Words are typed on the timeline, for a line that is there or for a new one. */
export function WordsInPlace({ scale, draft }: { scale: Scale; draft: Draft }): VNode {
  const { key, occurrence, sceneTimeMs } = draft;
  const lastPx = useEditor().clock.durationMs * scale.pxPerMs - WIDTH_PX;
  return (
    <div class="in-place" style={{ left: `${Math.max(0, Math.min(sceneTimeMs * scale.pxPerMs, lastPx))}px` }}>
      <Subject name={key ? nameOfLine({ key, occurrence }) : `New line at ${clockText(sceneTimeMs, 3)}`}>
        <WordsBox draft={draft} />
      </Subject>
    </div>
  );
}
