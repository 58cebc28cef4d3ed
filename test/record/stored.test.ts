import {describe, expect, test} from 'vitest';
import {TerragruntConsole} from '../../source/record/terragrunt-console.ts';
import {tftrace} from '../helpers/cli.ts';
import {fixturePath, fixtureText} from '../helpers/logs.ts';

test.each([
	['detailed-plan', 'status=2 detailed_exitcode=true', 'completed'],
	['unwritable-plan', 'status=1', 'failed'],
	['terragrunt', 'status=1', 'failed'],
])('the recording %s, which ends with %s, opens as %s', (name, fields, outcome) => {
	expect(fixtureText(`commands/${name}`).endsWith(`Z [INFO]  tftrace: command ended: ${fields}\n`)).toBe(true);
	const {status, stdout} = tftrace('summary', fixturePath(`commands/${name}`), '--json', '--exit-code');
	expect(JSON.parse(stdout).outcome).toBe(outcome);
	expect(status).toBe(outcome === 'completed' ? 0 : 3);
});

describe("Terragrunt's console", () => {
	function shown(lines: string[]): string[] {
		const filter = new TerragruntConsole();
		return lines.filter(line => filter.shows(line));
	}

	test('keeps its progress and errors, and none of the log', () => {
		const text = shown(fixtureText('commands/terragrunt').split('\n')).join('\n');
		expect(text).not.toMatch(/TF_LOG|DEBUG|TRACE|\[INFO]|\*terraform\.|------|\.go:/);
		expect(text).toContain('[network] terraform: Terraform has been successfully initialized!');
		expect(text).toContain('STDERR [app] terraform: │ Error: local-exec provisioner error');
		expect(text).toContain('* Failed to execute');
		// Once from the unit, and in each of Terragrunt's two errors.
		expect(text.match(/│ Error: local-exec/g)).toHaveLength(3);
	});

	test("keeps one unit's error while another is inside a record", () => {
		const error = ['10:00:00.000 STDERR [a] tofu: Error: denied', '10:00:00.000 STDERR [a] tofu:   on main.tf line 1'];
		const log = ['10:00:00.000 TRACE  [b] tofu: TF_LOG: new graph:', '10:00:00.000 STDERR [b] tofu: root - *tofu.Root'];
		expect(shown(error.flatMap((line, index) => [line, ...log.slice(index, index + 1)]))).toEqual(error);
	});

	test("keeps a hook's output", () => {
		expect(shown(['10:00:00.000 DEBUG  Running command: tflint', 'one issue found'])).toEqual(['one issue found']);
	});

	test('filters the JSON format too', () => {
		const line = (level: string, msg: string) => JSON.stringify({time: '', level, 'tf-path': 'tofu', msg});
		const error = line('stderr', '╷\n│ Error: denied\n╵\n');
		expect(shown([line('info', 'TF_LOG: CLI args'), line('stderr', '  ------\n'), error])).toEqual([error]);
	});

	test('tells a prompt from the start of a record', () => {
		const filter = new TerragruntConsole();
		expect(filter.isPrompt("Are you sure you want to run 'terragrunt apply'? (y/n) ")).toBe(true);
		expect(filter.isPrompt('10:00:00.000 TRACE  [a] terraform: ')).toBe(false);
	});
});
