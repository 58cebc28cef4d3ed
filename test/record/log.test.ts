import {readFileSync, statSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {describe, expect, test, vi} from 'vitest';
import {lastLine} from '../../source/record/last-line.ts';
import {hasDetailedExitCode, runsTerragrunt} from '../../source/record/settings.ts';
import {shell} from '../helpers/cli.ts';
import {tempFile} from '../helpers/logs.ts';

/** Records a shell script, whose arguments are `$0` and on. */
function record(script: string, ...args: string[]) {
	const path = join(dirname(tempFile('')), 'run.log');
	const result = shell('path=$1; shift; tftrace record --output "$path" -- sh -c "$@"', path, script, ...args);
	return {...result, path, log: readFileSync(path, 'utf8')};
}

test('the log gets the trace, the console without its colours, and the status; the user gets the verdict', () => {
	const {status, stdout, stderr, path, log} = record(
		String.raw`cat examples/web-stack.log >>"$TF_LOG_PATH"; printf '\033[1m%s\033[0m\n' $TF_LOG; exit 1`,
	);
	expect({status, stdout}).toEqual({status: 1, stdout: '\x1B[1mtrace\x1B[0m\n'});
	expect(log).toMatch(/\ntrace\n\S+ \[INFO] {2}tftrace: command ended: status=1\n$/);
	expect(statSync(path).mode & 0o777).toBe(0o600);
	expect(stderr).toContain('failed');
	expect(stderr.endsWith(`\nOpen the log: tftrace ${path}\n`)).toBe(true);
});

test('only whole lines are appended', () => {
	const {log} = record('printf half; sleep 0.3; echo record >>"$TF_LOG_PATH"; echo " a line"; printf last');
	expect(log).toMatch(/^record\nhalf a line\nlast\n\S+ \[INFO]/);
});

test('arguments and variables reach the command as they are', () => {
	const words = ['', '1e3', '007', '"quoted"', '--help', '--', '-o', 'a b', '$HOME', 'true'];
	expect(record('printf "%s|" "$@"', 'sh', ...words).stdout).toBe(`${words.join('|')}|`);
	const line = 'env TF_VAR_a-b=1 "$NODE" "$PROGRAM" record -o "$1.new" -- printenv TF_VAR_a-b';
	expect(shell(line, tempFile('')).stdout).toBe('1\n');
});

test('a command that is killed, or missing, gives the status that a shell would', () => {
	expect(record('kill -KILL $$')).toMatchObject({status: 137, log: expect.stringMatching(/=137 signal=SIGKILL\n$/)});
	const {status, stderr} = shell('tftrace record -o "$1.new" -- terrafrom', tempFile(''));
	expect({status, stderr}).toEqual({status: 127, stderr: expect.stringContaining('terrafrom: not found')});
});

test('tftrace does not wait for what the command leaves running, and the log does', async () => {
	const path = `${tempFile('')}.new`;
	const script = '{ until [ -e "$0.stop" ]; do sleep 0.1; done; echo late; } & exit 4';
	const line = 'tftrace record -o "$1" -- sh -c "$2" "$1" >"$1.out" 2>&1; echo $?; touch "$1.stop"';
	expect(shell(line, path, script).stdout).toBe('4\n');
	await vi.waitFor(() => expect(readFileSync(path, 'utf8')).toMatch(/^late\n.* status=4\n$/), 20_000);
});

test('by default the log is a new file in the temporary folder', () => {
	const folder = dirname(tempFile(''));
	const {stderr} = shell('export TMPDIR=$1; tftrace record true', folder);
	expect(stderr).toMatch(new RegExp(`^Recording to ${folder}/tftrace-\\d{8}-\\d{6}-\\d+\\.log\n`));
});

test('a file is never overwritten, and then nothing is run', () => {
	const path = tempFile('old');
	const {status, stdout, stderr} = shell('tftrace record --output "$1" -- echo ran', path);
	expect({status, stdout, log: readFileSync(path, 'utf8')}).toEqual({status: 2, stdout: '', log: 'old'});
	expect(stderr).toContain('already exists');
});

test.each(['record', 'record terraform apply -auto-approve'])('%s is a usage error', line => {
	expect(shell(`tftrace ${line}`)).toMatchObject({status: 2, stderr: expect.stringContaining('record -- CMD')});
});

test.each([
	['UTC', '2025-03-04T05:06:07.890Z'],
	['America/St_Johns', '2025-03-04T01:36:07.890-0330'],
	['Europe/Paris', '2025-03-04T06:06:07.890+0100'],
])('the last line has the local time in %s', (zone, time) => {
	vi.stubEnv('TZ', zone);
	const facts = {hasDetailedExitCode: true, isIncomplete: true};
	expect(lastLine({code: 2, signal: null}, facts, new Date('2025-03-04T05:06:07.890Z'))).toBe(
		`${time} [INFO]  tftrace: command ended: status=2 detailed_exitcode=true incomplete=true\n`,
	);
	vi.unstubAllEnvs();
});

describe('a command line', () => {
	test.each([
		['terragrunt run --all plan', true],
		['aws-vault exec prod -- /opt/bin/terragrunt_linux_amd64 apply', true],
		['terragrunt --tf-path tofu plan', true],
		['terraform -chdir=live/terragrunt plan', false],
		['./deploy.sh', false],
	])('%s runs Terragrunt: %s', (line, expected) => {
		expect(runsTerragrunt(line.split(' '))).toBe(expected);
	});

	test.each([
		['plan -detailed-exitcode', {}, true],
		['plan -detailed-exitcode=false', {}, false],
		['plan', {TF_CLI_ARGS_plan: '-lock=false -detailed-exitcode'}, true],
		['apply', {TF_CLI_ARGS_plan: '-detailed-exitcode'}, false],
	])('%s with %o has a detailed exit code: %s', (line, env, expected) => {
		expect(hasDetailedExitCode(line.split(' '), env)).toBe(expected);
	});
});
