const SYLLABLES =
  'ba be bo ca co da de di do fa fi ga go ha he ja ke ki la le li lo ma me mi mo na ne no pa pe ra re ri ro sa se so ta te to va ve wi yo'.split(
    ' ',
  );
const VOCABULARY_SIZE = 6000;

/** Seeded, so that every run measures the same bytes. */
export class Random {
  constructor(seed) {
    this.state = seed;
  }

  /** From 0 up to 1, by mulberry32. */
  next() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  between(low, high) {
    return low + this.next() * (high - low);
  }

  /** Both ends included. */
  whole(low, high) {
    return Math.floor(this.between(low, high + 1));
  }

  point(reach) {
    return times(3, () => this.between(-reach, reach));
  }

  /** Early items come up far more often, as common words and leading characters do. */
  favourite(items) {
    return items[Math.floor((items.length + 1) ** this.next()) - 1];
  }

  favourites(items, count) {
    const chosen = new Set();
    while (chosen.size < count) chosen.add(this.favourite(items));
    return [...chosen];
  }

  /** Splits `total` unevenly into `count` whole numbers, each at least `least`. */
  shares(total, count, least = 0) {
    const shares = times(count, () => least);
    const weights = times(count, () => this.between(0.2, 1));
    for (let left = total - least * count; left > 0;) {
      const index = this.whole(0, count - 1);
      if (this.next() > weights[index]) continue;
      shares[index]++;
      left--;
    }
    return shares;
  }

  sentence() {
    return `${times(this.whole(3, 14), () => this.favourite(VOCABULARY)).join(' ')}.`;
  }
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A different made-up word for each number. */
export function word(number) {
  const rest = Math.floor(number / SYLLABLES.length);
  return (rest > 0 ? word(rest - 1) : '') + SYLLABLES[number % SYLLABLES.length];
}

const VOCABULARY = times(VOCABULARY_SIZE, word);
