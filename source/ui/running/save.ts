import {writeFileSync} from 'node:fs';
import {parse, resolve} from 'node:path';

/** Writes a new file in the working directory, numbered so that it replaces nothing, and returns its path. */
export function saveAsNew(name: string, text: string): string {
	const {name: stem, ext} = parse(name);
	for (let copy = 1; ; copy++) {
		const path = resolve(copy === 1 ? name : `${stem}-${copy}${ext}`);
		try {
			writeFileSync(path, text, {flag: 'wx', mode: 0o600});
			return path;
		} catch (error) {
			if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
		}
	}
}
