import {defineConfig} from 'vitest/config';
import {alias} from './scripts/build/substitutions.ts';

const substitutes = new Map(Object.entries(alias));

export default defineConfig({
	// Ink's source maps name files that it does not ship, which is a warning each.
	logLevel: 'error',
	plugins: [
		{
			// As in the bundle. A test that imports one of the packages itself gets the original, to compare with.
			name: 'substitutes',
			enforce: 'pre',
			resolveId: (name, importer) => (importer?.includes('node_modules') ? substitutes.get(name) : undefined),
		},
	],
	test: {
		include: ['test/**/*.test.{ts,tsx}'],
		testTimeout: 60_000,
		hookTimeout: 60_000,
		// Node would load these itself, past the plugin.
		server: {deps: {inline: [/node_modules\/(ink(-[\w-]+)?|widest-line|wrap-ansi|cli-truncate)\//]}},
	},
});
