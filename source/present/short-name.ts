import {closingQuote} from '../log/quotes.ts';
import {cutEnd, cutMiddle, cutStart, type Line, lineWidth, sliceLine, textOf} from '../terminal/cells.ts';
import {namesIn, parseAddress, partsOf} from '../terraform/address.ts';

/**
 * In `module.app["a"].aws_instance.web (destroy)`, `app` is a word and `web` the label.
 * Dots are joints, and all after a space is the suffix.
 */
type Kind = 'keyword' | 'word' | 'type' | 'label' | 'key' | 'suffix' | 'joint';
type Piece = {kind: Kind; line: Line; width: number};
type Floors = Partial<Record<Kind, number>>;

/** How short each kind of piece may get, stage by stage. Rows most often differ by a key, so keys give way last. */
const stages: Floors[] = [
	{type: 14, suffix: 10},
	{type: 10, word: 14},
	{type: 7, word: 9, suffix: 6},
	{label: 12},
	{type: 1, key: 16},
	{word: 1, label: 1, key: 7},
];

const cuts: Partial<Record<Kind, typeof cutMiddle>> = {type: cutType, suffix: cutEnd};
const cutPiece = ({kind, line}: Piece, width: number) => (cuts[kind] ?? cutMiddle)(line, width);

/** The end of a type tells most, so it loses whole words from its start, for as long as one is left. */
function cutType(type: Line, width: number): Line {
	if (lineWidth(type) <= width) return type;
	// The ellipsis takes the place of an underscore.
	const words = /_.+/.exec(textOf(type).slice(-width))?.[0];
	return cutStart(type, words?.length ?? width);
}

/** A type keeps its last word until the stage that takes all of it. */
function floorOf({kind, line, width}: Piece, floors: Floors): number {
	const floor = floors[kind] ?? width;
	if (kind !== 'type' || floor === 1) return floor;
	const text = textOf(line);
	return Math.max(floor, text.length - Math.max(0, text.lastIndexOf('_')));
}

/** Fits a name into `width` cells, keeping what tells it from others. Any other text loses its middle. */
export function cutName(name: Line, width: number): Line {
	if (lineWidth(name) <= width) return name;
	if (!startsWithName(textOf(name))) return cutMiddle(name, width);
	const all = piecesOf(withShortSuffix(name));
	const pieces = all.filter(({kind}) => kind !== 'keyword');
	const start: Line = pieces.length < all.length ? [{text: '…', tone: 'dim'}] : [];
	const whole = pieces.flatMap(({line}) => line);
	if (lineWidth(start) + lineWidth(whole) <= width) return [...start, ...whole];
	// One ellipsis is enough to show that a name is shortened, so a cut piece takes the place of that at the start.
	shrink(pieces, Math.max(1, lineWidth(whole) - width));
	const cut = pieces.flatMap(piece => cutPiece(piece, piece.width));
	return cutMiddle(cut, width);
}

function shrink(pieces: Piece[], cells: number): void {
	let excess = cells;
	for (const floors of stages) {
		const spare = (piece: Piece) => piece.width - floorOf(piece, floors);
		while (excess > 0) {
			const longest = pieces.reduce((most, piece) => (spare(piece) > spare(most) ? piece : most));
			if (spare(longest) <= 0) break;
			// A type may give more than it is asked for, which spares the other pieces.
			const width = longest.kind === 'type' ? lineWidth(cutPiece(longest, longest.width - 1)) : longest.width - 1;
			excess -= longest.width - width;
			longest.width = width;
		}
	}
}

/** `[*]` stands for all keys. */
function startsWithName(name: string): boolean {
	const text = name.replaceAll('[*]', '[0]');
	const [first] = namesIn(text);
	return first !== undefined && `${text} `.startsWith(`${first} `);
}

/** The id of an object that a replacement left behind tells a reader nothing. */
function withShortSuffix(name: Line): Line {
	const text = textOf(name);
	if (parseAddress(text).role !== 'deposed') return name;
	const [, , suffix] = partsOf(text);
	return [...sliceLine(name, 0, text.length - suffix.length), {text: ' (deposed)', tone: 'dim'}];
}

function piecesOf(name: Line): Piece[] {
	const text = textOf(name);
	const pieces: Piece[] = [];
	for (let at = 0; at < text.length; ) {
		const {kind, end} = pieceAt(text, at, pieces.at(-1)?.kind);
		const line = sliceLine(name, at, end);
		pieces.push({kind, line, width: lineWidth(line)});
		at = end;
	}
	const ownWords = pieces.filter((piece, index) => piece.kind === 'word' && pieces[index - 1]?.kind !== 'keyword');
	const [label, type] = ownWords.reverse();
	if (label) label.kind = 'label';
	if (type) type.kind = 'type';
	return pieces;
}

function pieceAt(text: string, at: number, previous: Kind | undefined): {kind: Kind; end: number} {
	if (text[at] === '.') return {kind: 'joint', end: at + 1};
	if (text[at] === ' ') return {kind: 'suffix', end: text.length};
	if (text[at] === '[') {
		const keyEnd = text[at + 1] === '"' ? closingQuote(text, at + 1, text.length) : at;
		return {kind: 'key', end: text.indexOf(']', keyEnd) + 1};
	}
	if (previous !== 'keyword' && text.startsWith('module.', at)) return {kind: 'keyword', end: at + 'module.'.length};
	const length = text.slice(at).search(/[.[ ]|$/);
	return {kind: 'word', end: at + length};
}
