import {Hints} from '../hints.ts';
import {isStandIn, MASK, type Match, standInFor} from '../span.ts';
import {standsAt} from './sticky.ts';

interface TokenShape {
	kind: string;
	/** Text that every line with such a token holds. */
	hint: string;
	/** What must follow a hint that is common by itself. */
	after?: string;
	/** Matches the secret alone. Runs are written `x{20}x*`, as V8 keeps a stack entry for each turn of `x{20,}`. */
	pattern: string;
}

/** Not in the middle of a word or an address, though perhaps right after a percent-encoded character. */
const START = String.raw`(?:(?<![\w.-])|(?<=%[0-9A-F]{2}))`;

const MIXED = String.raw`(?=[\w-]{0,80}\d)(?=[\w-]{0,80}[a-z][A-Z])`;
const USER_INFO = String.raw`[^\s/"]{1,2200}@`;

function prefixed(kind: string, prefix: string, body: string): TokenShape {
	return {kind, hint: prefix, pattern: `${START}(?:${prefix})${body}`};
}

const SHAPES: readonly TokenShape[] = [
	{
		kind: 'cloud key',
		hint: 'A[KS]IA',
		after: '[A-Z0-9]{16}',
		pattern: '(?:(?<![A-Za-z0-9])|(?<=%[0-9A-F]{2}))A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])',
	},
	prefixed('cloud key', 'AIza', String.raw`[\w-]{35}`),
	prefixed('cloud key', 'GOCSPX-', String.raw`[\w-]{20}[\w-]*`),
	{kind: 'cloud key', hint: '[78]Q~', pattern: String.raw`(?<![\w~.-])[\w~.-]{3}[78]Q~[\w~.-]{31,34}`},
	prefixed('session token', 'IQoJb3JpZ2lu|F[a-z]oG[A-Z]XIvYXdz', '[A-Za-z0-9+/%]{20}[A-Za-z0-9+/%]*={0,2}'),
	prefixed('access token', String.raw`ya29\.`, String.raw`[\w.-]{20}[\w.-]*`),
	prefixed('access token', 'gh[pousr]_', '[A-Za-z0-9]{30}[A-Za-z0-9]*'),
	{kind: 'access token', hint: 'ub_pat_', pattern: String.raw`${START}github_pat_[A-Za-z0-9]{20}\w*`},
	prefixed('access token', 'glpat-|glrt-|gldt-|glptt-|glcbt-', String.raw`[\w-]{20}[\w.-]*`),
	prefixed('access token', 'xox[abeprs]-|xapp-', String.raw`\d[\w-]{10}[\w-]*`),
	prefixed('access token', String.raw`hv[sbr]\.`, String.raw`(?=[\w-]{0,23}[A-Z])[\w-]{24}[\w-]*`),
	prefixed('access token', 'do[opr]_v1_', '[0-9a-f]{64}'),
	prefixed('access token', '[sr]k_live_', '[A-Za-z0-9]{20}[A-Za-z0-9]*'),
	prefixed('access token', 'glsa_|glc_', String.raw`[A-Za-z0-9+/]{32}[\w+/]*=*`),
	prefixed('access token', 'npm_', '[A-Za-z0-9]{36}'),
	{kind: 'access token', hint: 'atlasv1', pattern: String.raw`${START}[A-Za-z0-9]{14}\.atlasv1\.[\w-]{20}[\w-]*`},
	{kind: 'access token', hint: String.raw`hooks\.slack`, pattern: String.raw`(?<=hooks\.slack\.com/services/)\w[\w/]*`},
	// Whoever has a webhook's URL can post to it.
	{
		kind: 'access token',
		hint: 'hook',
		after: String.raw`[\w./-]{0,120}/[\w-]{16}`,
		pattern: String.raw`(?<=://[^\s"]{0,120}hook[\w./-]{0,120}/)${MIXED}[\w-]{16,200}`,
	},
	{
		kind: 'JWT',
		hint: 'eyJ',
		pattern: String.raw`${START}eyJ[\w-]{8}[\w-]*\.(?:eyJ[\w-]*|[\w-]*(?=\.[\w-]))(?:\.[\w-]+){0,3}`,
	},
	// The look-ahead tells a port from a password.
	{
		kind: 'URL password',
		hint: '://',
		after: USER_INFO,
		pattern: String.raw`(?<=://[^\s:/"]{0,200}:)(?!\d{1,5}[?#,;])[^\s/"]{1,2000}(?=@[\w[])`,
	},
	// A long random user name with no password is a token, as Git hosts take one.
	{
		kind: 'access token',
		hint: '://',
		after: USER_INFO,
		pattern: String.raw`(?<=https?://)(?=[\w-]{0,200}\d)[\w-]{20,200}(?=@\w)`,
	},
	{
		kind: 'API key',
		hint: 'key=',
		after: String.raw`\w{30}`,
		pattern: String.raw`(?<=[?&]key=)(?=\w{0,200}\d)\w{30,200}(?![\w%/.-])`,
	},
	{
		kind: 'password',
		hint: 'curl',
		after: String.raw`(?!\S)`,
		pattern: String.raw`(?<= (?:-u|--user) '?[\w.@-]{1,64}:)[^\s"'\\]{1,200}`,
	},
	{kind: 'password', hint: 'mysql', after: '[a-z]{0,5} -', pattern: String.raw`(?<= -p'?)[^\s"'\\]{6,200}`},
	{
		kind: 'URL password',
		hint: String.raw`@tcp\(`,
		pattern: String.raw`(?<=(?:^|[\s"'=])[\w.-]{1,64}:)[^\s"]{1,128}(?=@tcp\()`,
	},
];

export const TOKEN_HINTS = SHAPES.map(shape => shape.hint);

const cueOf = ({hint, after = ''}: TokenShape) => `(?:${hint})${after}`;
export const TOKEN_CUES = SHAPES.map(cueOf);

const ANY_CUE = new RegExp(TOKEN_CUES.join('|'), 'y');
const HINTS = new Hints(TOKEN_HINTS);
const RULES = SHAPES.map(shape => ({
	kind: shape.kind,
	cue: new RegExp(cueOf(shape)),
	pattern: new RegExp(shape.pattern, 'g'),
}));

/** Finds the secrets that their shape alone gives away. */
export function* findTokens(text: string): Generator<Match> {
	if (HINTS.find(text, 0, at => standsAt(ANY_CUE, text, at)) === text.length) return;
	for (const {kind, cue, pattern} of RULES) {
		if (!cue.test(text)) continue;
		for (const {0: token, index: start} of text.matchAll(pattern)) {
			if (isStandIn(token) || /^(?:\*+|xxxxx)$/.test(token)) continue;
			yield {start, end: start + token.length, evidenceAt: start, kind, standIn: standInFor(token), spread: 'always'};
		}
	}
}

export const BEARER_HINT = 'Bearer';
const BEARER_TOKEN = /(?<=\bBearer )(?=[\w.~+/-]{0,40}\d)[\w.~+/-]{12}[\w.~+/-]*=*/g;

/** Finds a bearer token wherever it is quoted, whatever its header was called. */
export function* findBearerTokens(text: string): Generator<Match> {
	if (!text.includes(BEARER_HINT)) return;
	const kind = 'authorization header';
	for (const {0: token, index: start} of text.matchAll(BEARER_TOKEN))
		yield {start, end: start + token.length, evidenceAt: start, kind, standIn: MASK, spread: 'always'};
}
