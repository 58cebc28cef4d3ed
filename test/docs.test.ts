import {existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {describe, expect, test} from 'vitest';
import {keysDoc} from '../scripts/keys-doc.ts';
import {dashed} from '../source/commands/cli/flags.ts';
import {commands} from '../source/commands/index.ts';
import {shell} from './helpers/cli.ts';
import {fixtureText, tempFile} from './helpers/logs.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (path: string) => readFileSync(join(root, path), 'utf8');
const pages = [
	'README.md',
	'CHANGELOG.md',
	'test/fixtures/README.md',
	...readdirSync(join(root, 'docs')).flatMap(name => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const example = 'examples/web-stack.log';
const cloudExample = 'examples/shop.log.gz';

const replay =
	'echo Applying; if [ -n "$TF_LOG_PATH" ]; then cat "$EXAMPLE" >>"$TF_LOG_PATH"; else cat "$EXAMPLE" >&2; fi';

const blocksOf = (text: string, language: string) =>
	Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms')), ([, block = '']) => block);

const anchorsOf = (text: string) =>
	Array.from(text.matchAll(/^#+ (.*)/gm), ([, heading = '']) =>
		heading
			.toLowerCase()
			.replace(/[^\w -]/g, '')
			.replaceAll(' ', '-'),
	);

/** In what a page shows, a line of `…` stands for any number of lines. */
function patternOf(shown: string): RegExp {
	const parts = shown.split(/^…\n/m).map(part => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
	return new RegExp(`^${parts.join('(?:.*\\n)*')}$`);
}

/** Runs a line where the logs that the docs name exist, and `terraform` replays the example. */
function runLine(line: string) {
	const folder = dirname(tempFile(read(example)));
	for (const name of ['examples', 'test']) symlinkSync(join(root, name), join(folder, name));
	writeFileSync(join(folder, 'yesterday.log'), fixtureText('stack-1.5.7'));
	for (const program of ['terraform', 'tofu', 'terragrunt'])
		writeFileSync(join(folder, program), `#!/bin/sh\n${replay}`, {mode: 0o755});
	// A recording needs a name that is not taken.
	const fresh = line.includes(' record ') ? 'rm trace.log' : '';
	return shell(`cd "$1"; export PATH=$1:$PATH TMPDIR=$1 EXAMPLE=$2; ${fresh}\n${line}`, folder, join(root, example));
}

describe.each(pages)('%s', page => {
	const text = read(page);
	const lines = blocksOf(text, 'sh').flatMap(block =>
		block.split('\n').filter(line => /^(tftrace|TF_LOG=)/.test(line)),
	);
	const sessions = blocksOf(text, 'console').map(block => {
		const [line = '', ...shown] = block.slice('$ '.length).split('\n');
		return [line, shown.join('\n')];
	});

	test.each(lines)('%s', line => {
		const {status, stdout, stderr} = runLine(line);
		expect(status, stderr).toBe(line.includes('--exit-code') ? 3 : 0);
		if (!line.includes(' > ')) expect(stdout).toMatch(/\S/);
	});

	test.each(sessions)('%s prints what is shown', (line, shown) => {
		expect(runLine(line).stdout).toMatch(patternOf(shown));
	});

	test('links only to headings that exist', () => {
		const broken = [...text.matchAll(/\]\(([^)#]*)#([^)]+)/g)].filter(
			([, file, anchor = '']) => !anchorsOf(file ? read(join(dirname(page), file)) : text).includes(anchor),
		);
		expect(broken.map(([link]) => link)).toEqual([]);
	});

	test('names only files and scripts that exist', () => {
		const named = (pattern: RegExp) => Array.from(text.matchAll(pattern), ([, name = '']) => name);
		const links = named(/\]\(([^)#]+)/g).map(link => join(dirname(page), link));
		const paths = named(/`((?:source|scripts|test|docs|examples|bench)\/[\w./-]*)`/g);
		expect([...links, ...paths].filter(path => !existsSync(join(root, path)))).toEqual([]);
		const {scripts} = JSON.parse(read('package.json'));
		expect(named(/npm run ([\w-]+)/g).filter(name => !scripts[name])).toEqual([]);
	});
});

test('the changelog has a section for this version', () => {
	expect(read('CHANGELOG.md')).toContain(`\n## ${JSON.parse(read('package.json')).version}\n`);
});

test('the keys page is made from the key table', () => {
	expect(read('docs/keys.md')).toBe(keysDoc());
});

test.each([...commands])('the commands page shows %s, with its flags and its JSON fields', (name, {flags, formats}) => {
	const page = read('docs/commands.md');
	const section = page.split(/^## /m).find(each => each.startsWith(`${name}\n`)) ?? '';
	expect(Object.keys(flags).filter(flag => !page.includes(dashed(flag)))).toEqual([]);
	expect(section).toContain(`tftrace ${name} `);
	if (formats?.includes('json') === false) return;
	const [sample = ''] = blocksOf(section, 'sh');
	const line = sample.replace(/ --(json|format \w+)|\n.*/gs, '');
	const fields = new Set<string>();
	const onCloudLog = line.replace('trace.log', cloudExample).replace(/migration|autoscaling/, 'nat_gateway');
	for (const each of [line, onCloudLog])
		JSON.parse(runLine(`${each} --json`).stdout, (key, value) => fields.add(key) && value);
	const documented = new Set(page.match(/\w+/g));
	expect(
		[...fields].filter(field => /^\D/.test(field) && !documented.has(field) && !page.includes(`\`${field}\``)),
	).toEqual([]);
});
