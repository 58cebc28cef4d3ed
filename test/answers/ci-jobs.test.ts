import {describe, expect, it} from 'vitest';
import {json, text} from '../helpers/cli.ts';
import {tempFile} from '../helpers/logs.ts';
import {banner, logOf, record} from './synthetic.ts';

const plan = [
	'Terraform will perform the following actions:',
	'',
	'  # cloud_disk.a will be created',
	'  + resource "cloud_disk" "a" {',
	'    }',
	'',
	'Plan: 1 to add, 0 to change, 0 to destroy.',
];
const saved = [...plan, 'Saved the plan to: tfplan'];
const applied = [
	'cloud_disk.a: Creating...',
	'cloud_disk.a: Creation complete after 1s',
	'Apply complete! Resources: 1 added, 0 changed, 0 destroyed.',
];
const error = ['╷', '│ Error: full', '╵'];

/** The shared copy must give the same answer. */
function expectRuns(lines: string[], runs: object[]): void {
	const path = logOf(lines);
	for (const each of [path, tempFile(text('redact', path))]) expect(json('summary', each).runs).toMatchObject(runs);
}

describe("a wrapper's report of Terraform's status", () => {
	const failures = [
		'##[error]Terraform exited with code 1.',
		'::error::OpenTofu exited with code 1.',
		'Error: Terraform exited with code 1.',
		"##[error]Terraform command 'plan' failed with exit code '1'.",
		"##[error]Error: The process '/opt/tools/terraform' failed with exit code 1",
	];

	it.each(failures)('fails a plan that shows no error: %s', line => {
		const findings = [{message: 'Terraform exited with status 1', line: 8}];
		expectRuns([...plan, line], [{outcome: 'failed', exitStatus: 1, findings}]);
	});

	it.each(failures)('adds no finding to an error: %s', line => {
		expectRuns([...error, line, 'Finishing: plan'], [{outcome: 'failed', findings: [{message: 'full'}]}]);
	});

	it("is a later command's, after a run that has ended well", () => {
		expectRuns([...saved, 'Error: Terraform exited with code 1.'], [{outcome: 'completed'}, {outcome: 'failed'}]);
	});

	it('does not reach the runs after it', () => {
		expectRuns(['Error: Terraform exited with code 3.', ...applied], [{exitStatus: 3}, {outcome: 'completed'}]);
	});

	it('takes 2 for a plan with changes', () => {
		expectRuns([...plan, 'Error: Terraform exited with code 2.'], [{outcome: 'completed', findings: []}]);
	});

	it('fails a run whose log has records', () => {
		const path = logOf(banner('plan'), plan, '##[error]Terraform exited with code 1.');
		expect(json('summary', path).runs).toMatchObject([{outcome: 'failed'}]);
	});
});

describe("a job's own failure", () => {
	it.each([
		'##[error]Process completed with exit code 1.',
		'ERROR: Job failed: exit code 1',
		'ERROR: script returned exit code 1',
		"##[error]Bash exited with code '1'.",
	])('is told, but not blamed on Terraform: %s', line => {
		expectRuns([...applied, line], [{outcome: 'completed', findings: [{message: 'the CI job failed', line: 4}]}]);
		expect(text('summary', logOf(applied, line))).toContain('but its CI job failed');
	});

	it('is not told where the run failed', () => {
		expectRuns([...error, 'ERROR: Job failed: exit code 1'], [{findings: [{message: 'full'}]}]);
	});
});

it('shares an error that is the first of its output, behind a prefix', () => {
	const lines = ['Starting', ...error].map(line => `2024-03-01T10:00:00.1234567Z ${line}`);
	expectRuns(lines, [{findings: [{message: 'full', line: 3}]}]);
});

describe("a job's other lines", () => {
	it("do not hide the console, though one looks like a record behind the job's timestamp", () => {
		const lines = ['[INFO] Building', ...plan, ...applied].map(line => `2024-03-01T10:00:00.1234567Z ${line}`);
		expectRuns(lines, [{command: 'apply', outcome: 'completed'}]);
	});

	it("are no warnings of Terraform's", () => {
		expectRuns([...applied, 'Warning: The `set-output` command is deprecated.'], [{findings: []}]);
	});

	it.each(['+ deploy --key plum', 'Run cd plum', '[command]/bin/deploy plum'])('end a warning: %s', line => {
		const path = logOf(applied, '', 'Warning: old', '', 'It will go.', line, 'plum');
		expect(json('summary', path).runs[0]?.findings).toMatchObject([{detail: 'It will go.'}]);
		expect(text('redact', path)).not.toContain('plum');
	});
});

it('keeps a failed plan apart from a destroy that has nothing to do', () => {
	const lines = [...error, ...plan, 'No changes. No objects need to be destroyed.', 'Destroy complete!'];
	expectRuns(lines, [
		{command: 'plan', outcome: 'failed'},
		{command: 'destroy', outcome: 'completed'},
	]);
	expect(text('summary', logOf(lines))).toContain('no failure in this run');
});

describe('the command of a log with no banner', () => {
	const start = record('WARN', 'provider.terraform-provider-cloud_v1.2.3: slow');

	it('comes from the console', () => {
		expectRuns([start, ...plan, ...applied], [{command: 'apply', outcome: 'completed'}]);
		expectRuns([start, ...saved], [{command: 'plan', outcome: 'completed'}]);
	});

	it("does not let an init's end speak for the work after it", () => {
		const lines = [start, 'Terraform has been successfully initialized!', 'cloud_disk.a: Creating...'];
		expectRuns(lines, [{outcome: 'completed'}, {command: 'apply', outcome: 'unfinished'}]);
	});

	it('is not taken from a plan, which an apply prints too', () => {
		expect(json('summary', logOf(start, plan)).runs).toMatchObject([{outcome: 'unknown'}]);
	});
});

describe('a paste that is indented as a whole', () => {
	const indented = (lines: string[]) => lines.map(line => line && `    ${line}`);

	it('is read', () => {
		expectRuns(indented([...plan, ...applied]), [{command: 'apply', outcome: 'completed', endLine: 10}]);
	});

	it('leaves the indentation of later text alone', () => {
		const lines = [...indented(applied), 'cloud_disk.a: Destroying...', '', 'Error: busy', '    Error: inner'];
		expectRuns(lines, [{outcome: 'completed'}, {findings: [{message: 'busy', detail: 'Error: inner'}]}]);
	});
});

describe('an error that PowerShell has broken into pieces', () => {
	const header = (first: string) => [
		`terraform : ${first}`,
		'At line:1 char:1',
		'+ terraform apply ',
		'-var="key=plum" 2>&1',
		'+ ~~~~~~~~~~~~~~~~~~~~~~~~',
		'    + CategoryInfo        ',
		'      : NotSpecified: (:  ',
		' ',
	];
	const found = {message: 'making the disk at /volumes/archive/northern/first: full', nodes: ['cloud_disk.a']};

	it('is joined in a box', () => {
		const pieces = ['Γöé Error: ', 'making the disk at /volume', 's/archive/northern/first: ', 'full', 'Γöé '];
		const lines = ['cloud_disk.a: Creating...', ...header('Γò╖'), ...pieces, 'Γöé   with ', 'cloud_disk.a,', 'Γò╡'];
		expectRuns(lines, [{outcome: 'failed', findings: [{...found, line: 10}]}]);
	});

	it('is joined without one, and its header is not shared', () => {
		const pieces = ['Error: making the disk at ', '/volumes/archive/northern/', 'first: full', ''];
		const lines = ['cloud_disk.a: Creating...', 'Warning: old', ...header(''), ...pieces, '  with ', 'cloud_disk.a,'];
		expectRuns(lines, [{outcome: 'failed', findings: [found, {message: 'old'}]}]);
		expect(text('redact', logOf(lines))).not.toContain('plum');
	});
});
