/** Every way in which the dice can fall. */
export function everyThrow(sides: readonly number[]): number[][] {
  return sides.reduce<number[][]>(
    (throws, most) => throws.flatMap((faces) => upTo(most).map((face) => [...faces, face])),
    [[]],
  );
}

/** How many throws give each total. Counted here, so that a fault in the product's odds can't cancel itself out. */
export function waysToTotal(sides: readonly number[]): Map<number, number> {
  let ways = new Map([[0, 1]]);
  for (const most of sides) {
    const next = new Map<number, number>();
    for (const [total, count] of ways) {
      for (const face of upTo(most)) next.set(total + face, (next.get(total + face) ?? 0) + count);
    }
    ways = next;
  }
  return ways;
}

export function upTo(last: number, first = 1): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
