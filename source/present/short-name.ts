import {closingQuote} from '../log/quotes.ts';
import {cutEnd, cutMiddle, cutStart, type Line, lineWidth, sliceLine, textOf} from '../terminal/cells.ts';
import {namesIn, parseAddress, partsOf} from '../terraform/address.ts';

/**
 * In `module.app["a"].aws_instance.web (destroy)`, `app` and `web` are words.
 * Dots are joints, and all after a space is the suffix.
 */
type Kind = 'keyword' | 'word' | 'type' | 'key' | 'suffix' | 'joint';
type Piece = {kind: Kind; line: Line; width: number};

/** How short each kind of piece may get, stage by stage. Rows most often differ by a key, so keys give way last. */
const stages: Partial<Record<Kind, number>>[] = [
	{type: 14, suffix: 10},
	{type: 10, word: 14},
	{type: 7, word: 9, suffix: 6},
	{type: 1, key: 16},
	{word: 1, key: 7},
];

const cuts: Partial<Record<Kind, typeof cutMiddle>> = {type: cutType, suffix: cutEnd};

/** The end of a type tells most. What a cut leaves of a word goes too, if it is only a few letters. */
function cutType(type: Line, width: number): Line {
	if (lineWidth(type) <= width) return type;
	// The character that the ellipsis replaces comes first, since a cut just after an underscore leaves no stub.
	const stub = /^[^_]{0,4}(?=_.)/.exec(textOf(type).slice(-width))?.[0] ?? '';
	return cutStart(type, width - stub.length);
}

/** Fits a name into `width` cells, keeping what tells it from others. Any other text loses its middle. */
export function cutName(name: Line, width: number): Line {
	if (lineWidth(name) <= width) return name;
	if (!startsWithName(textOf(name))) return cutMiddle(name, width);
	const all = piecesOf(withShortSuffix(name));
	const pieces = all.filter(({kind}) => kind !== 'keyword');
	const start: Line = pieces.length < all.length ? [{text: '…', tone: 'dim'}] : [];
	let excess = pieces.reduce((sum, piece) => sum + piece.width, lineWidth(start) - width);
	for (const floors of stages) {
		const spare = (piece: Piece) => piece.width - (floors[piece.kind] ?? piece.width);
		for (; excess > 0; excess--) {
			const longest = pieces.reduce((most, piece) => (spare(piece) > spare(most) ? piece : most));
			if (spare(longest) <= 0) break;
			longest.width--;
		}
	}
	const cut = pieces.flatMap(piece => (cuts[piece.kind] ?? cutMiddle)(piece.line, piece.width));
	return cutMiddle([...start, ...cut], width);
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
	const type = pieces.filter((piece, index) => piece.kind === 'word' && pieces[index - 1]?.kind !== 'keyword').at(-2);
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
