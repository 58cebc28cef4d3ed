export const cellWidth = 9;
export const cellHeight = 19;

/** The edges that each character joins: up, down, left, right. Fonts leave gaps between rows, so these are drawn. */
const edgesOf: Record<string, string> = {
	'│': 'ud',
	'─': 'lr',
	'┌': 'dr',
	'┐': 'dl',
	'└': 'ur',
	'┘': 'ul',
	'├': 'udr',
	'┤': 'udl',
	'┬': 'dlr',
	'┴': 'ulr',
	'┼': 'udlr',
};
const roundedCorners: Record<string, string> = {'╭': 'dr', '╮': 'dl', '╰': 'ur', '╯': 'ul'};

/** How much of its cell's width a block fills, and how strongly. */
export const blocks: Record<string, {width: number; opacity: number}> = {
	'█': {width: cellWidth, opacity: 1},
	'▓': {width: cellWidth, opacity: 0.7},
	'▒': {width: cellWidth, opacity: 0.45},
	'░': {width: cellWidth, opacity: 0.2},
	'▏': {width: 1, opacity: 1},
};

/** SVG path data for a box-drawing character whose cell starts at x, y. */
export function boxPath(character: string, x: number, y: number): string | undefined {
	const [midX, midY] = [x + cellWidth / 2, y + cellHeight / 2];
	const ends: Record<string, string> = {
		u: `${midX} ${y}`,
		d: `${midX} ${y + cellHeight}`,
		l: `${x} ${midY}`,
		r: `${x + cellWidth} ${midY}`,
	};
	const [vertical, horizontal] = roundedCorners[character] ?? '';
	if (vertical && horizontal) {
		const bendY = midY + (vertical === 'd' ? cellWidth : -cellWidth) / 2;
		return `M${ends[vertical]}V${bendY}Q${midX} ${midY} ${ends[horizontal]}`;
	}
	const edges = edgesOf[character];
	if (!edges) return undefined;
	const [first, ...others] = [...edges].map(edge => ends[edge]);
	return others.map(end => `M${first}L${midX} ${midY} ${end}`).join('');
}
