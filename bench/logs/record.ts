import {execFileSync} from 'node:child_process';
import {mkdirSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import type {Configuration} from './configurations.ts';

/** Records a trace log offline: with only an empty mirror, no registry is ever asked. */
export function record(program: string, configuration: Configuration, command: 'plan' | 'apply', log: string): void {
	const folder = mkdtempSync(join(tmpdir(), 'tftrace-record-'));
	const settings = `provider_installation {\n filesystem_mirror {\n path = "${folder}/mirror"\n }\n}\n`;
	const env = {
		HOME: folder,
		TF_CLI_CONFIG_FILE: join(folder, 'cli.tfrc'),
		CHECKPOINT_DISABLE: '1',
		AWS_EC2_METADATA_DISABLED: 'true',
	};
	const run = (args: string[], more = {}) =>
		execFileSync(program, [...args, '-input=false', '-no-color'], {
			cwd: folder,
			env: {...env, ...more},
			stdio: ['ignore', 'ignore', 2],
		});
	try {
		for (const [path, content] of Object.entries({...configuration, 'cli.tfrc': settings, 'mirror/.keep': ''})) {
			mkdirSync(dirname(join(folder, path)), {recursive: true});
			writeFileSync(join(folder, path), content);
		}
		run(['init']);
		run(command === 'apply' ? ['apply', '-auto-approve'] : ['plan'], {TF_LOG: 'trace', TF_LOG_PATH: log, GOGC: '400'});
	} finally {
		rmSync(folder, {recursive: true, force: true});
	}
}
