/** At debug level, the only line that an ended change leaves. It names no resource. */
export const isStateUpdate = (line: string) => line.includes(' declined to persist a state snapshot');
