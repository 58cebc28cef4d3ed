import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import type {Metafile} from 'esbuild';

const packageFolder = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
// meow ships its own dependencies already bundled, with their licences in `build/licenses.md`.
const licenceFile = /^(build[/\\])?(licen[cs]es?|copying|notice)\b[^/\\]*$/i;

/** The licences of the packages that have code in the bundle. */
export function noticesFor(metafile: Metafile): string {
	const inputs = Object.values(metafile.outputs).flatMap(output => Object.entries(output.inputs));
	const folders = new Set(
		inputs.flatMap(([path, {bytesInOutput}]) => (bytesInOutput > 0 && packageFolder.exec(path)?.[0]) || []),
	);
	const notices = new Set([...folders].map(noticeOf).sort());
	return `${['tftrace.mjs contains code from these packages.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

function noticeOf(folder: string): string {
	const read = (file: string) => readFileSync(join(folder, file), 'utf8').trim();
	const {name, version, license, author} = JSON.parse(read('package.json'));
	const files = readdirSync(folder, {recursive: true, encoding: 'utf8'}).filter(file => licenceFile.test(file));
	// Yoga's package leaves out its licence. React's is the same licence from the same holder.
	if (name === 'yoga-layout') files.push('../react/LICENSE');
	const texts =
		files.length > 0 ? files.sort().map(read) : [`By ${author?.name ?? author}. The package ships no licence text.`];
	return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** Stays ASCII: one wider character would make Node hold and scan the whole bundle as UTF-16. */
export function asComment(text: string): string {
	const ascii = text
		.replaceAll('©', '(c)')
		.replace(/[“”]/g, '"')
		.replace(/[‘’]/g, "'")
		.replace(/[^\0-\x7F]/gu, character => `\\u{${character.codePointAt(0)?.toString(16)}}`);
	const lines = ascii.trimEnd().split(/\r\n?|\n/);
	return `\n${lines.map(line => `// ${line}`.trimEnd()).join('\n')}\n`;
}
