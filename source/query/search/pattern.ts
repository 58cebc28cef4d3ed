import {createContext, Script} from 'node:vm';
import {memo} from '../../store/memo.ts';
import {escapeRegExp} from '../../terraform/address.ts';

export type MatchRange = [start: number, end: number];

/** A search as people type it. None can hang: it matches in linear time, or else gives up. */
export type Pattern = {
	test(text: string): boolean;
	matchesIn(text: string): MatchRange[];
	/** Whether each line matches. */
	testEach(lines: readonly string[]): boolean[];
	/** A quick look at many lines at once. False only if none of them matches. */
	mayMatchIn(text: string): boolean;
	/** Once true, it matches nothing more. */
	hasGivenUp: boolean;
};

/** As a regular expression, `web[0]` or `[ERROR]` would match what nobody meant. */
const plainText = /^(?:[\w\s.:=",-]|\[(?:\d+|[A-Z]{4,5}|"[^"]*")\]|(?<= )\([\w ,]+\))*$/;
/** With no repetition and no group there is nothing to backtrack over. */
const mayBacktrack = /[*+?{(]/;
/** In milliseconds, for one block of the log. */
const timeLimit = 500;
/** RE2 may scan to the line's end for each match, so finding very many would take quadratic time. */
const mostMatches = 100;

/** A regular expression where the query is one, or else plain text. Lower case matches any case. */
export const searchPattern = memo(compile, query => [compile, query]);

function compile(query: string): Pattern {
	const flags = /[A-Z]/.test(query.replace(/\\./g, '')) ? 'm' : 'im';
	const literal = escapeRegExp(query);
	const expression = plainText.test(query) ? undefined : attempt(() => new RegExp(`${query}|${literal}`, flags));
	if (!expression) return native(new RegExp(literal, flags));
	if (!mayBacktrack.test(query)) return native(expression);
	return (
		attempt(() => linear(expression, new RegExp(escapeRegExp(requiredText(query)), flags))) ??
		bounded(native(expression))
	);
}

function attempt<Result>(make: () => Result): Result | undefined {
	try {
		return make();
	} catch {
		return undefined;
	}
}

function native(expression: RegExp): Pattern {
	const everywhere = new RegExp(expression, `${expression.flags}g`);
	const test = (text: string) => expression.test(text);
	return {
		test,
		matchesIn: text => Array.from(text.matchAll(everywhere), ({index, 0: found}) => [index, index + found.length]),
		testEach: lines => lines.map(test),
		mayMatchIn: test,
		hasGivenUp: false,
	};
}

/** The longest text that every match has, such as `timeout` for `.*timeout`. Empty unless that is plain to see. */
function requiredText(query: string): string {
	const stretches = /[|()[\]{}\\]/.test(query) ? [] : query.split(/.[*?]|[.+^$*?]/u);
	return stretches.reduce((longest, stretch) => (stretch.length > longest.length ? stretch : longest), '');
}

/** Throws for a lookaround or a backreference, which RE2 does not have. */
function linear(expression: RegExp, required: RegExp): Pattern {
	// Required, and not imported, so that only a search that needs it pays for loading it.
	const {RE2JS}: typeof import('re2js') = require('re2js');
	const program = RE2JS.compile(RE2JS.translateRegExp(expression));
	// RE2's `$` does not match before a carriage return.
	const test = (text: string) => required.test(text) && program.test(text.endsWith('\r') ? text.slice(0, -1) : text);
	return {
		test,
		matchesIn(text) {
			const matches: MatchRange[] = [];
			const matcher = program.matcher(text);
			while (matches.length < mostMatches && matcher.find()) matches.push([matcher.start(), matcher.end()]);
			return matches;
		},
		testEach: lines => lines.map(test),
		mayMatchIn: text => required.test(text),
		hasGivenUp: false,
	};
}

/** Only a script's timeout can stop a regular expression that is under way. */
function bounded(unbounded: Pattern): Pattern {
	const script = new Script('work()');
	const context = createContext({work: () => {}});
	function inTime<Result>(work: () => Result, otherwise: Result): Result {
		if (pattern.hasGivenUp) return otherwise;
		context.work = work;
		const result: Result | undefined = attempt(() => script.runInContext(context, {timeout: timeLimit}));
		pattern.hasGivenUp = result === undefined;
		return result ?? otherwise;
	}
	const pattern: Pattern = {
		test: text => inTime(() => unbounded.test(text), false),
		matchesIn: text => inTime(() => unbounded.matchesIn(text), []),
		testEach: lines => inTime(() => unbounded.testEach(lines), []),
		mayMatchIn: () => !pattern.hasGivenUp,
		hasGivenUp: false,
	};
	return pattern;
}
