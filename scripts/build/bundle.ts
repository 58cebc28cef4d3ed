import {chmod} from 'node:fs/promises';
import {build, type Metafile} from 'esbuild';
import {alias, requireBuiltins} from './substitutions.ts';

// An ES module, which Yoga needs for its top-level await, has no `require` of its own.
const banner = `#!/usr/bin/env node
import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);`;

/** Builds one executable file that needs nothing but Node. */
export async function bundle(entry: string, outfile: string): Promise<Metafile> {
	const {metafile} = await build({
		entryPoints: [entry],
		outfile,
		bundle: true,
		minify: true,
		// Node prints the whole source line above an uncaught error.
		lineLimit: 200,
		format: 'esm',
		platform: 'node',
		target: 'node20',
		jsx: 'automatic',
		banner: {js: banner},
		// Where there is a `fetch`, Yoga loads Node's whole HTTP client to read its own inline WebAssembly.
		define: {'process.env.NODE_ENV': '"production"', fetch: 'undefined'},
		// Ink's link to React's developer tools, which it loads only under DEV=true.
		external: ['*/devtools.js'],
		legalComments: 'none',
		// jsonc-parser's main build has requires that cannot be followed.
		alias: {...alias, 'jsonc-parser': 'jsonc-parser/lib/esm/main.js'},
		plugins: [requireBuiltins],
		metafile: true,
	});
	await chmod(outfile, 0o755);
	return metafile;
}

/** esbuild leaves regular expressions as they are, and one wide character makes Node scan the bundle as UTF-16. */
export function asAscii(code: string): string {
	return code.replace(/[^\0-\x7F]/g, character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
