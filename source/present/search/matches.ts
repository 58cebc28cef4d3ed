import type {Term} from '../../query/search/fuzzy.ts';
import {marksIn} from '../../query/search/search.ts';
import type {Line} from '../../terminal/cells.ts';
import type {Guard} from '../guard.ts';

/** Gives ranges of a line the `match` tone. They are sorted, and may overlap. */
export function highlighted(line: Line, ranges: readonly (readonly [number, number])[]): Line {
	const result: Line = [];
	let offset = 0;
	for (const {text, tone} of line) {
		let done = 0;
		for (const [start, end] of ranges) {
			const from = Math.max(done, start - offset);
			const to = Math.min(text.length, end - offset);
			if (from >= to) continue;
			result.push({text: text.slice(done, from), tone}, {text: text.slice(from, to), tone: 'match'});
			done = to;
		}
		result.push({text: text.slice(done), tone});
		offset += text.length;
	}
	return result;
}

/** A name with the letters that a search matched marked. It is masked first, so the marks cannot split a secret. */
export function matchSpans(name: string, terms: readonly Term[], guard: Guard): Line {
	const safe = guard.name(name);
	return highlighted([{text: safe}], marksIn(safe, terms));
}
