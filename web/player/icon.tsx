import type { VNode } from 'preact';

/** The signs are paths, since few fonts have them. */
const SIGNS = {
  Play: 'M3 1.5v9L10.5 6z',
  Pause: 'M3 2h1.5v8H3zM7.5 2H9v8H7.5z',
  'Previous shot': 'M2 2v8M10 2 4 6l6 4z',
  'Previous frame': 'M8 2 4 6l4 4',
  'Next frame': 'm4 2 4 4-4 4',
  'Next shot': 'M10 2v8M2 2l6 4-6 4z',
  Mute: 'M1 4.5v3h2L6 10V2L3 4.5zM8.5 3.5q2.5 2.5 0 5',
  Unmute: 'M1 4.5v3h2L6 10V2L3 4.5zM8 4.5l3 3m0-3-3 3',
  'Save a picture or a video': 'M6 1v7M3 5l3 3 3-3M1 11h10',
  'Full screen': 'M1 4V1h3M8 1h3v3M11 8v3H8M4 11H1V8',
  'Leave full screen': 'M1 4h3V1M8 1v3h3M11 8H8v3M4 11V8H1',
};

interface IconButtonProps {
  sign: keyof typeof SIGNS;
  label?: string;
  /** The keys that do the same. */
  keys?: string;
  class?: string;
  onClick(): void;
}

export function IconButton({ sign, label = sign, keys, ...rest }: IconButtonProps): VNode {
  return (
    <button
      type="button"
      data-icon
      data-repeats
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      {...rest}
    >
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={SIGNS[sign]} />
      </svg>
    </button>
  );
}
