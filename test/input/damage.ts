import fc from 'fast-check';

type Edit = (lines: string[], at: number, other: number) => void;

const edits: Record<string, Edit> = {
	drop: (lines, at) => lines.splice(at, 1),
	dropMany: (lines, at, other) => lines.splice(at, other % 300),
	dropStart: (lines, at) => lines.splice(0, at),
	repeat: (lines, at) => lines.splice(at, 0, lines[at] ?? ''),
	repeatMany: (lines, at, other) => lines.splice(at, 0, ...lines.slice(at, at + (other % 300))),
	move: (lines, at, other) => lines.splice(other % lines.length, 0, ...lines.splice(at, 1 + (other % 20))),
	join: (lines, at) => lines.splice(at, 2, lines.slice(at, at + 2).join('')),
	shorten: (lines, at, other) => {
		const line = lines[at] ?? '';
		lines[at] = line.slice(0, other % (line.length + 1));
	},
	garble: (lines, at, other) => {
		const line = lines[at] ?? '';
		const column = other % (line.length + 1);
		lines[at] = line.slice(0, column) + '"\\[] \0\x1B:9é'[other % 10] + line.slice(column + 1);
	},
	dropSome: (lines, _, other) =>
		lines.splice(0, lines.length, ...lines.filter((__, index) => index % (2 + (other % 9)) !== 1)),
	unindent: (lines, at) => lines.splice(at, 50, ...lines.slice(at, at + 50).map(line => line.trim())),
};

/** Spread evenly: fast-check would otherwise favour the ends of the range. */
export const anyPlace = fc.noBias(fc.nat(10_000_000));

export const anyDamage = fc.array(fc.tuple(fc.constantFrom(...Object.keys(edits)), anyPlace, anyPlace), {
	minLength: 1,
	maxLength: 12,
});

export function damaged(text: string, damage: [edit: string, at: number, other: number][]): string {
	const lines = text.split('\n');
	for (const [edit, at, other] of damage) if (lines.length > 0) edits[edit]?.(lines, at % lines.length, other);
	return lines.join('\n');
}
