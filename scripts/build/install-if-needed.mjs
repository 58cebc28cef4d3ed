// Plain JavaScript, because on a fresh clone there is nothing yet to run TypeScript with.
import {spawnSync} from 'node:child_process';
import {existsSync, readFileSync} from 'node:fs';

const readJson = path => JSON.parse(readFileSync(path, 'utf8'));
const {packages: locked} = readJson('package-lock.json');

function isInstalled(name) {
	const folder = `node_modules/${name}`;
	return existsSync(`${folder}/package.json`) && readJson(`${folder}/package.json`).version === locked[folder]?.version;
}

if (!Object.keys(readJson('package.json').devDependencies).every(isInstalled)) {
	// An outer `npm install --global` or `npm pack --dry-run` hands its settings down through the environment.
	const here = [
		'--prefix=.',
		'--global=false',
		'--location=project',
		'--dry-run=false',
		'--include=dev',
		'--include=optional',
	];
	// Without scripts, since `prepare` would come back here.
	const quietly = ['--ignore-scripts', '--no-save', '--no-audit', '--no-fund'];
	// Standard output may be carrying the outer command's JSON.
	const {status} = spawnSync(['npm', 'install', ...here, ...quietly].join(' '), {shell: true, stdio: ['ignore', 2, 2]});
	process.exit(status ?? 1);
}
