/** What `/state` gave in format 1, with every part that has been added since. Anything else is a difference. */
export function stateToday({ open, secret }: any): any {
  return { open: { ...open, setAside: {} }, secret };
}
