import {createWriteStream, existsSync, renameSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {pipeline} from 'node:stream/promises';
import {cacheFolder} from '../settings.ts';

/** The path of a file in the cache, which `make` writes if it is not there yet. */
export async function cached(name: string, make: (path: string) => unknown): Promise<string> {
	const path = join(cacheFolder, name);
	if (existsSync(path)) return path;
	console.error(`Making ${path}`);
	const draft = `${path}.part`;
	rmSync(draft, {force: true});
	await make(draft);
	renameSync(draft, path);
	return path;
}

export function cachedStream(
	name: string,
	content: () => Iterable<string | Buffer> | AsyncIterable<string | Buffer>,
): Promise<string> {
	return cached(name, path => pipeline(content(), createWriteStream(path)));
}
