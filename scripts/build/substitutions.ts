import {readFile} from 'node:fs/promises';
import {isBuiltin} from 'node:module';
import {fileURLToPath} from 'node:url';
import type {Plugin} from 'esbuild';

const substitute = (name: string) =>
	fileURLToPath(new URL(`../../source/terminal/substitutes/${name}`, import.meta.url));

/** Packages that the bundle replaces whole. */
export const alias = {
	'@alcalzone/ansi-tokenize': substitute('ansi-tokenize.ts'),
	'string-width': substitute('string-width.ts'),
};

/** For each file, texts and their replacements. */
const patches: Record<string, Record<string, string>> = {
	// Ink keeps every text that it has ever measured or wrapped.
	'ink/build/measure-text.js': {'cache.set(text, dimensions);': ''},
	'ink/build/wrap-text.js': {'cache[cacheKey] = wrappedText;': ''},
	// Leaves out React's developer tools, which a user's own DEV=true would otherwise ask for.
	'ink/build/reconciler.js': {"await import('./devtools.js');": ''},
	'ink/build/utils.js': {"process.env['DEV'] === 'true'": 'false'},
	// Yoga would load Node's whole HTTP client to read its own inline WebAssembly.
	'yoga-layout/dist/binaries/yoga-wasm-base64-esm.js': {'"function"!=typeof fetch': 'true'},
	// A segmenter loads Unicode data when it is made, and only clipped or truncated text needs this one.
	'slice-ansi/tokenize-ansi.js': {
		"const GRAPHEME_SEGMENTER = new Intl.Segmenter(undefined, {granularity: 'grapheme'});":
			'let segmenter; const GRAPHEME_SEGMENTER = {segment: text => (segmenter ??= new Intl.Segmenter()).segment(text)};',
	},
	// Most of meow's size and start-up goes to finding and normalising package.json, and it is given `pkg` instead.
	'meow/build/dependencies.js': {
		'var normalizeExports = requireNormalize();': 'var normalizeExports = () => {};',
		'var libExports = requireLib$1();': 'var libExports;',
		'promisify(execFile);': '',
	},
};

/** Edits dependencies as they are bundled. An upgrade that changes the text fails the build. */
export const patchDependencies: Plugin = {
	name: 'patch-dependencies',
	setup(build) {
		for (const [file, edits] of Object.entries(patches)) {
			build.onLoad({filter: new RegExp(`node_modules.${file.replaceAll('/', '.')}$`)}, async ({path}) => {
				let contents = await readFile(path, 'utf8');
				for (const [find, replacement] of Object.entries(edits)) {
					if (!contents.includes(find)) throw new Error(`${file} no longer contains: ${find}`);
					contents = contents.replaceAll(find, replacement);
				}
				return {contents};
			});
		}
	},
};

/**
 * An `import` of one of Node's modules is hoisted to the top of the bundle and runs each of the module's lazy getters.
 * As a `require` it loads only when the code that uses it does, so a command pays for none of the explorer's.
 */
export const requireBuiltins: Plugin = {
	name: 'require-builtins',
	setup(build) {
		const namespace = 'builtin';
		build.onResolve({filter: /^[a-z_:/]+$/}, ({path, kind}) =>
			kind === 'import-statement' && isBuiltin(path) ? {path, namespace, sideEffects: false} : undefined,
		);
		build.onLoad({filter: /./, namespace}, ({path}) => ({contents: `module.exports = require('${path}');`}));
	},
};
