export function report(figure: string, target: string, met: boolean): void {
  console.log(`  ${figure} (target ${target}: ${met ? "met" : "MISSED"})`);
  if (!met) process.exitCode = 1;
}

export function median(samples: readonly number[]): number {
  return [...samples].sort((a, b) => a - b)[samples.length >> 1]!;
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const from = performance.now();
  await work();
  return performance.now() - from;
}
