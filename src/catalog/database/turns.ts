/** Gives a function that waits for its turn. The caller ends the turn by calling what it is given. */
export function takingTurns(): () => Promise<() => void> {
  let queue = Promise.resolve();
  return () =>
    new Promise((acquired) => {
      queue = queue.then(() => new Promise<void>((release) => acquired(release)));
    });
}
