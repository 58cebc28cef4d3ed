import {isBuiltin} from 'node:module';
import {fileURLToPath} from 'node:url';
import type {Plugin} from 'esbuild';

const substitute = (name: string) =>
	fileURLToPath(new URL(`../../source/terminal/substitutes/${name}`, import.meta.url));

/** The packages that Ink gets a substitute for, in the bundle and in the tests. */
export const alias = {
	'@alcalzone/ansi-tokenize': substitute('ansi-tokenize.ts'),
	'string-width': substitute('string-width.ts'),
};

/**
 * The program is a script, so it has to `require` Node's modules. Each then loads only when the code that uses it does,
 * so a command pays for none of the explorer's.
 */
export const requireBuiltins: Plugin = {
	name: 'require-builtins',
	setup(build) {
		const namespace = 'builtin';
		build.onResolve({filter: /^[\w:/]+$/}, ({path, kind}) =>
			kind === 'import-statement' && isBuiltin(path) ? {path, namespace, sideEffects: false} : undefined,
		);
		build.onLoad({filter: /./, namespace}, ({path}) => ({contents: `module.exports = require('${path}');`}));
	},
};
