import {createRequire} from 'node:module';

export const standInStart = 'WITHHELD-';
const standInDigits = 10;
const mostRemembered = 2000;
const longestRemembered = 300;
const shortestKey = 16;

const urlParts = /^([a-z][\w+.:-]*:\/\/)?([^/?#]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
/** Many APIs have one URL for all their operations. */
const bareOrigin = /^https?:\/\/[\w.-]+(?::\d+)?\/?$/;
const longSegment = new RegExp(`[^/]{${shortestKey},}`, 'g');
const pathParameter = /(?<=;[\w.-]{1,80}=)[^/;]+/g;
const queryName = /^[\w.$%[\]-]{1,80}=/;

/** Whether a word is long and mixes letters and digits, as keys and tokens do. */
export function looksLikeKey(word: string): boolean {
	return word.length >= shortestKey && /\d/.test(word) && /[a-z]/i.test(word);
}

/** Marks that are equal for equal values. The salt is never written, so a guess cannot be tried against a mark. */
export class StandIns {
	/** Loaded here, since only a copy for other people needs it, and it would slow every start. */
	readonly #crypto: typeof import('node:crypto') = createRequire(import.meta.url)('node:crypto');
	readonly #salt = this.#crypto.randomBytes(16).toString('hex');
	readonly #remembered = new Map<string, string>();

	of(value: string): string {
		let standIn = this.#remembered.get(value);
		if (standIn !== undefined) return standIn;
		const digest = this.#crypto
			.createHash('sha256')
			.update(this.#salt + value)
			.digest('hex');
		standIn = standInStart + digest.slice(0, standInDigits);
		if (this.#remembered.size === mostRemembered) this.#remembered.clear();
		if (value.length <= longestRemembered) this.#remembered.set(value, standIn);
		return standIn;
	}

	url(url: string): string {
		if (bareOrigin.test(url)) return url;
		const [, scheme = '', authority = '', path = '', query, fragment] = urlParts.exec(url) ?? [];
		// A password may hold an unescaped slash, which leaves a colon before what is no port.
		const hostAt = /:(?!\d*$)[^@\]]*$/.test(authority) ? url.lastIndexOf('@') : -1;
		if (hostAt !== -1) return `${scheme}${this.of(url.slice(0, hostAt))}@${this.url(url.slice(hostAt + 1))}`;
		let kept = scheme + (authority.includes('@') ? authority.replace(/^.+(?=@)/, user => this.of(user)) : authority);
		kept += this.#path(path);
		if (query !== undefined) kept += `?${query.replace(/[^&]+/g, pair => this.#queryPair(pair))}`;
		return fragment ? `${kept}#${this.of(fragment)}` : kept;
	}

	#path(path: string): string {
		// Most paths are words, and a key has a digit.
		const keyless = /\d/.test(path) ? path.replace(longSegment, segment => this.#segment(segment)) : path;
		return keyless.includes(';') ? keyless.replace(pathParameter, value => this.of(value)) : keyless;
	}

	#segment(segment: string): string {
		return looksLikeKey(segment) ? this.of(segment) : segment;
	}

	#queryPair(pair: string): string {
		const name = queryName.exec(pair)?.[0];
		// Base64 ends in `=`, so a bare token can pass for a name.
		if (name === undefined || looksLikeKey(name.replace(/\.\d+/g, ''))) return this.of(pair);
		return name === pair ? pair : name + this.of(pair.slice(name.length));
	}
}
