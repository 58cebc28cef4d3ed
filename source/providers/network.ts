/** A request that got no answer, as Go's HTTP client tells of it in every provider's errors. */
export type Unreached = {method: string; url: string; reason: string};

const urlError = /\b(Get|Head|Post|Put|Patch|Delete) "?(https?:\/\/[^\s"]+?)"?: ([^\n]+)/g;

export function unreachedIn(error: string): Unreached[] {
	return Array.from(error.matchAll(urlError), ([, method = '', url = '', reason = '']) => ({
		method: method.toUpperCase(),
		url,
		reason,
	}));
}

/** A URL's path and query, which is all of it that a request line has. */
export function targetOf(url: string): string {
	return url.replace(/^(?:\w+:\/\/)?[^/?]*/, '') || '/';
}
