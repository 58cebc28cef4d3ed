// Installs tftrace outside the checkout in each way that a user might, and runs its main job.
//
//   npm run check-install -- [NODE_BIN_FOLDER...]
//
// The installs from git take the last commit, not the working tree.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {
	copyFileSync,
	existsSync,
	mkdtempSync,
	readdirSync,
	readFileSync,
	rmSync,
	statSync,
	writeFileSync,
} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join, resolve} from 'node:path';
import {pathToFileURL} from 'node:url';
import {quote} from 'shell-quote';
import manifest from '../package.json' with {type: 'json'};
import {startTerminal} from '../test/helpers/tmux.ts';
import {copyLaunchChain, exampleLog} from '../test/real-terminal/story.ts';

type Place = {folder: string; run(program: string, ...args: string[]): string};

/** Catches a dependency that is bundled by mistake. The code cache is left out, since its size depends on Node. */
const largestBundle = 1_650_000;
const scratch = mkdtempSync(join(tmpdir(), 'tftrace-install-'));
process.on('exit', () => rmSync(scratch, {recursive: true, force: true}));
// What `npm run` adds would point an inner npm back at this checkout.
const userEnv = Object.fromEntries(
	Object.entries(process.env).filter(
		([name]) => !/^npm_(package_|lifecycle_|execpath|node_execpath|config_.*prefix)/.test(name),
	),
);
const userPath = (process.env.PATH ?? '').split(':').filter(folder => !folder.includes('node_modules'));

const tarball = pack();
const gitUrl = `git+${pathToFileURL(resolve('.'))}`;
/** Each gives the path of the program. `--offline` proves that the package has nothing to fetch. */
const installs: Record<string, (place: Place) => string> = {
	'tarball, global': place => installGlobally(place, tarball, '--offline'),
	'tarball, in a project': place => installInProject(place, tarball, '--offline'),
	'git URL, global': place => installGlobally(place, gitUrl),
	'git URL, in a project': place => installInProject(place, gitUrl),
	'bundle alone': ({folder}) => {
		copyFileSync(manifest.bin.tftrace, join(folder, 'tftrace.mjs'));
		return join(folder, 'tftrace.mjs');
	},
};

const nodeFolders = process.argv.length > 2 ? process.argv.slice(2) : [dirname(process.execPath)];
for (const nodeFolder of nodeFolders) {
	const PATH = [resolve(nodeFolder), ...userPath].join(':');
	for (const [name, install] of Object.entries(installs)) {
		const folder = mkdtempSync(join(scratch, 'user-'));
		const run: Place['run'] = (program, ...args) =>
			execFileSync(program, args, {cwd: folder, env: {...userEnv, PATH}, encoding: 'utf8', stdio: 'pipe'});
		await checkMainJob(install({folder, run}), {folder, run}, PATH);
		console.log(`ok Node ${run('node', '--version').trim()}: ${name}`);
	}
}

function pack(): string {
	const output = execFileSync('npm', ['pack', '--json', '--pack-destination', scratch], {
		env: userEnv,
		encoding: 'utf8',
		stdio: 'pipe',
	});
	const [{filename, size, files}] = JSON.parse(output) as [{filename: string; size: number; files: {path: string}[]}];
	const documents = ['CHANGELOG.md', 'README.md'].filter(file => existsSync(file));
	const built = readdirSync('dist').map(file => `dist/${file}`);
	const expected = [...documents, 'LICENSE', ...built, 'package.json'];
	assert.deepEqual(files.map(({path}) => path).sort(), expected.sort());
	const bundleSize = statSync(manifest.bin.tftrace).size;
	assert.ok(bundleSize < largestBundle, `the bundle has grown to ${bundleSize} bytes`);
	assert.ok(!('dependencies' in manifest), 'the bundle holds every dependency, so each belongs in devDependencies');
	console.log(`ok package: ${files.length} files, ${Math.round(size / 1000)} KB`);
	return join(scratch, filename);
}

function installGlobally({folder, run}: Place, ...what: string[]): string {
	run('npm', 'install', '--global', '--prefix', folder, '--no-audit', ...what);
	return join(folder, 'bin/tftrace');
}

function installInProject({folder, run}: Place, ...what: string[]): string {
	writeFileSync(join(folder, 'package.json'), '{}');
	run('npm', 'install', '--no-audit', ...what);
	return join(folder, 'node_modules/.bin/tftrace');
}

async function checkMainJob(program: string, {folder, run}: Place, PATH: string): Promise<void> {
	assert.match(
		readFileSync(program, 'utf8'),
		/the tftrace authors.*^\/\/ ink \d.*^\/\/ react \d/ms,
		'the bundle carries no notices',
	);
	assert.equal(run(program, '--version').trim(), manifest.version);
	assert.match(run(program, 'summary', exampleLog), /password authentication failed/);
	const terminal = startTerminal(`cd ${quote([folder])}; ${quote([program, exampleLog])}`, {
		columns: 80,
		rows: 24,
		env: {PATH},
	});
	try {
		await copyLaunchChain(terminal);
		terminal.keys('q');
		assert.equal(await terminal.exitStatus(), 0);
	} finally {
		terminal.stop();
	}
}
