/** What some other program put around every line of the log. */
export type Wrapper = {
	/** Sticky. */
	prefix: RegExp;
	namesUnit: boolean;
	isTableRow: boolean;
	/** Set where the records' timestamps were cut off. */
	lacksClocks?: boolean;
	/** Set where the prefix is only the indentation of a paste. */
	isMargin?: boolean;
	/** The text that `prefix` last matched. */
	latest?: Buffer;
};

/** Older Terragrunt prefixes each line with the unit's path. */
const unitPrefix = /^\[[^\]\s]*[a-z][^\]\s]*\] $/;

/**
 * Generalises the text before one record into a pattern for its neighbours, with no list of vendors:
 * numbers, ids and levels may vary, tab-separated columns may hold anything, and words and punctuation stay.
 */
export function wrapperLike(prefix: string, line: string): Wrapper {
	if (unitPrefix.test(prefix) && prefix.includes('/'))
		return {prefix: /\[([^\]\s]+)\] ?/y, namesUnit: true, isTableRow: false};
	const columns = prefix.split('\t');
	const last = columns.pop() ?? '';
	const shape = last.trim().replace(/[A-Za-z\d]+| +|./g, generalise);
	const lead = last.startsWith(' ') || /^\d+ /.test(last) ? ' *' : '';
	const pattern =
		String.raw`[^\t\n]*\t`.repeat(columns.length) + (shape && lead + shape + (last.endsWith(' ') ? ' ?' : ''));
	return {
		prefix: new RegExp(pattern, 'y'),
		namesUnit: false,
		isTableRow: prefix.trimStart().startsWith('|') && line.endsWith('|'),
	};
}

export const marginLike = (blanks: string): Wrapper => ({
	prefix: new RegExp(blanks, 'y'),
	namesUnit: false,
	isTableRow: false,
	isMargin: true,
});

function generalise(token: string): string {
	if (token.startsWith(' ')) return ' +';
	if (/^\d+$/.test(token)) return String.raw`\d+`;
	if (/\d|^[A-Z]+$/.test(token)) return String.raw`[A-Za-z\d]+`;
	return token.replace(/[^\w]/g, character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

const entities: Record<string, string> = {quot: '"', amp: '&', lt: '<', gt: '>', apos: "'", nbsp: ' '};

/** A line of a saved web page, as the browser showed it. Terraform's own `<root>` and `<nil>` are no tags. */
export function withoutHtml(line: string): string {
	return line
		.replace(/<\/?(?!root>|nil>)[a-z][^<>]{0,2000}>/gi, '')
		.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w{2,4}));/gi, (whole, code?: string, name = '') =>
			code ? String.fromCodePoint(Number(code.replace(/^x/i, '0x'))) : (entities[name] ?? whole),
		);
}
