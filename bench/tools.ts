import {execFileSync} from 'node:child_process';
import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {pathOf} from '../test/helpers/tmux.ts';
import {toolFolder} from './settings.ts';

export const lnav = () => process.env.LNAV || pathOf('lnav') || fromConda('lnav', 'lnav', 'lnav');
export const terraform = () => fromConda('tf1.15.5', 'terraform=1.15.5', 'terraform');
export const tofu = () => fromConda('tofu', 'opentofu=1.11.5', 'tofu');

function fromConda(name: string, specification: string, program: string): string {
	const prefix = join(toolFolder, name);
	const path = join(prefix, 'bin', program);
	if (!existsSync(path)) {
		execFileSync(
			'micromamba',
			['create', '-q', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', specification],
			{
				stdio: ['ignore', 2, 2],
			},
		);
	}
	return path;
}
