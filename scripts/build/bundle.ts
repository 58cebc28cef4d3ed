import {createHash} from 'node:crypto';
import {writeFile} from 'node:fs/promises';
import {fileURLToPath} from 'node:url';
import {type BuildOptions, build, type Metafile} from 'esbuild';
import {alias, requireBuiltins} from './substitutions.ts';

export type Bundled = {text: string; hash: string; metafile: Metafile};

const common = {
	bundle: true,
	minify: true,
	format: 'esm',
	platform: 'node',
	target: 'node20',
	write: false,
} satisfies BuildOptions;

/** The text of a `Program` that holds all that the entry imports. */
export async function bundle(entry: string): Promise<Bundled> {
	const {metafile, outputFiles} = await build({
		...common,
		entryPoints: [entry],
		// Node prints the whole source line above an uncaught error.
		lineLimit: 200,
		jsx: 'automatic',
		// Yoga has a top-level await. The brackets tell V8 to compile the function at once, and not to parse it twice.
		banner: {js: '(async function(require,__meta){"use strict";'},
		footer: {js: '})'},
		supported: {'dynamic-import': false},
		// Where there is a `fetch`, Yoga loads Node's whole HTTP client to read its own inline WebAssembly.
		define: {'process.env.NODE_ENV': '"production"', fetch: 'undefined', 'import.meta': '__meta'},
		// Ink's link to React's developer tools, which it loads only under DEV=true.
		external: ['*/devtools.js'],
		legalComments: 'none',
		// jsonc-parser's main build has requires that cannot be followed.
		alias: {...alias, 'jsonc-parser': 'jsonc-parser/lib/esm/main.js'},
		plugins: [requireBuiltins],
		metafile: true,
	});
	const text = asAscii(outputFiles[0]?.text ?? '');
	return {text, hash: createHash('sha256').update(text).digest('hex').slice(0, 12), metafile};
}

/** Writes one executable file that needs nothing but Node. */
export async function writeExecutable(file: string, {text, hash}: Bundled, trailer = ''): Promise<void> {
	const {outputFiles} = await build({
		...common,
		entryPoints: [fileURLToPath(new URL('launcher.ts', import.meta.url))],
		banner: {js: '#!/usr/bin/env node'},
		// V8 scans a plain string faster.
		supported: {'template-literal': false},
		define: {programText: JSON.stringify(text), programHash: JSON.stringify(hash)},
	});
	await writeFile(file, outputFiles[0]?.text + trailer, {mode: 0o755});
}

/** esbuild leaves regular expressions as they are, and one wide character makes Node scan the bundle as UTF-16. */
function asAscii(code: string): string {
	return code.replace(/[^\0-\x7F]/g, character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
