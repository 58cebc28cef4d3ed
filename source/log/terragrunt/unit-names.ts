/** A line of the queue that Terragrunt prints before it starts: a list, or in later versions a tree. */
export const listedUnit = /^(?:- (?:Unit|Module)|[│ ]*[├╰└]──) (\S+)/;
const cacheFolder = /[/\\]\.terragrunt-cache(?:[/\\].*)?$/;

/** A unit's folder as Terragrunt's prefix gives it: `./db/.terragrunt-cache/x/y` is `db`, and the current one is ''. */
export function unitFolder(path: string): string {
	return path.replace(cacheFolder, '').replace(/^\.(?:[/\\]|$)|[/\\]$/g, '');
}

/** Each ending of a path that starts at a folder's name, the longest first. */
function endingsOf(path: string): string[] {
	return [path, ...Array.from(path.matchAll(/[/\\]/g), ({index}) => path.slice(index + 1))];
}

/** Terragrunt names one unit by a relative path, an absolute path and its cache folder. This keeps to the first met. */
export class UnitNames {
	readonly #known = new Set<string>();
	/** Undefined for an ending that several known names have. */
	readonly #byEnding = new Map<string, string | undefined>();

	/** For a name from a list of units, in which `db` and `eu/db` are two. */
	add(path: string): string {
		const name = unitFolder(path);
		if (this.#known.has(name)) return name;
		this.#known.add(name);
		if (isAbsolute(name))
			for (const ending of endingsOf(name)) this.#byEnding.set(ending, this.#byEnding.has(ending) ? undefined : name);
		return name;
	}

	resolve(path: string): string {
		const name = unitFolder(path);
		if (this.#known.has(name)) return name;
		const known = isAbsolute(name) ? endingsOf(name).find(each => this.#known.has(each)) : this.#byEnding.get(name);
		return known ?? this.add(name);
	}
}

export function isAbsolute(path: string): boolean {
	return /^(?:[/\\]|[A-Za-z]:[/\\])/.test(path);
}
