/** The longest time, `≥59m 59s`, and a space on each side. */
const timeWidth = 10;

/** Both panes have a name, a time and a bar, in the same places. */
export function columnsIn(width: number) {
	const name = Math.min(72, Math.floor(width * 0.61));
	return {name, time: timeWidth, chart: Math.max(1, width - name - timeWidth)};
}

export const timeCell = (time: string) => ` ${time.padStart(timeWidth - 2)} `;
