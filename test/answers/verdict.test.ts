import {describe, expect, it} from 'vitest';
import {json, text} from '../helpers/cli.ts';
import {fixturePath, fixtureText, tempFile} from '../helpers/logs.ts';
import {present} from '../helpers/present.ts';
import {applyOf, banner, fails, logOf, record, shutdown, skips, starts, step, vertex} from './synthetic.ts';

const runOf = (path: string) => present(json('summary', path).runs.at(-1));
const ends = (name: string) => vertex(name, 'visit complete');
const upTo = (log: string, last: string) => tempFile(log.slice(0, log.indexOf('\n', log.lastIndexOf(last)) + 1));

describe('errors', () => {
	it('tells 200 instances with one error once', () => {
		const path = fixturePath('many-instances-1.15.5');
		expect(runOf(path).findings.map(({nodes}) => nodes.length)).toEqual([200]);
		expect(text('summary', path)).toContain('on: terraform_data.volume (200 instances)');
	});

	it('joins 10,000 failures to their diagnostics', () => {
		const names = Array.from({length: 10_000}, (_, index) => `aws_volume.disk[${index}]`);
		const diagnostic = record(
			'ERROR',
			'provider.terraform-provider-aws_v5.0.0: Response contains error diagnostic: ' +
				'diagnostic_summary="No quota" diagnostic_detail="Ask for more." tf_resource_type=aws_volume',
		);
		const visits = names.flatMap(name => [starts(name), diagnostic, fails(name, 'No quota'), ends(name)]);
		const run = runOf(
			logOf(banner('apply'), applyOf({'aws_backup.all': names}), visits, skips('aws_backup.all'), shutdown),
		);
		expect(run.failed).toEqual(names);
		expect(run.findings).toMatchObject([{message: 'No quota', detail: 'Ask for more.', skipped: ['aws_backup.all']}]);
	});

	describe('with one summary and no address', () => {
		const summary = 'Reference to undeclared resource';
		const declared = (name: string, file: string) =>
			record(
				'TRACE',
				`AttachResourceConfigTransformer: attaching to "${name}" ` +
					`(*terraform.NodeValidatableResource) config from ${file}:1,1-30`,
			);
		const shown = (place: string, name: string, detail: string) => {
			const [file, line] = place.split(':');
			return [
				'',
				`Error: ${summary}`,
				'',
				`  on ${file} line ${line}, in resource "t" "${name}":`,
				`   ${line}: input = x`,
				'',
				detail,
			];
		};
		const findingsOf = (names: string[], before: string[], ...diagnostics: string[][]) => {
			const graph = Object.fromEntries(names.map(name => [name, []]));
			const visits = names.flatMap(name => [starts(name), fails(name, summary), ends(name)]);
			const [announcement, ...build] = applyOf(graph);
			const {findings} = runOf(
				logOf(banner('apply'), present(announcement), before, build, visits, shutdown, ...diagnostics),
			);
			return findings.map(({nodes, detail, inferred}) => `${nodes} ${detail}${inferred ? ' (inferred)' : ''}`).sort();
		};

		it('gives a node all of its own, and none of a node whose name starts alike', () => {
			const diagnostics = [
				shown('main.tf:2', 'app', 'A.'),
				shown('main.tf:3', 'app', 'B.'),
				shown('main.tf:6', 'app_db', 'C.'),
				shown('main.tf:9', 'web', 'D.'),
			];
			expect(findingsOf(['t.web', 't.app_db', 't.app'], [], ...diagnostics)).toEqual([
				't.app A.',
				't.app B.',
				't.app_db C.',
				't.web D.',
			]);
		});

		it('tells an error that is printed twice once', () => {
			expect(findingsOf(['t.app'], [], shown('main.tf:2', 'app', 'A.'), shown('main.tf:2', 'app', 'A.'))).toEqual([
				't.app A.',
			]);
		});

		it('tells blocks of one name apart by their files', () => {
			const places = [declared('module.b.t.this', 'b/main.tf'), declared('module.a.t.this', 'a/main.tf')];
			const diagnostics = [shown('a/main.tf:2', 'this', 'A.'), shown('b/main.tf:2', 'this', 'B.')];
			expect(findingsOf(['module.b.t.this', 'module.a.t.this'], places, ...diagnostics)).toEqual([
				'module.a.t.this A.',
				'module.b.t.this B.',
			]);
		});

		it('marks a pairing that only order supports', () => {
			const diagnostics = [shown('m/main.tf:2', 'this', 'A.'), shown('m/main.tf:3', 'this', 'B.')];
			expect(findingsOf(['module.a.t.this', 'module.b.t.this'], [], ...diagnostics)).toEqual([
				'module.a.t.this A. (inferred)',
				'module.b.t.this B. (inferred)',
			]);
		});
	});

	it('reads the errors that 0.11 lists on the console, and not their heading', () => {
		const messagesIn = (name: string) => runOf(fixturePath(name)).findings.map(({message}) => message);
		expect(messagesIn('modules-fail-0.11.14-merged')).toEqual([
			expect.stringContaining('status 3'),
			expect.stringContaining('status 7'),
		]);
		expect(messagesIn('unknown-argument-0.11.14-merged')).toEqual(['invalid or unknown key: replicas']);
	});

	it('ends a diagnostic at the Markdown fence that follows it', () => {
		const run = runOf(logOf('```', banner('plan'), '', 'Error: No quota', '', 'Ask for more.', '```', 'Any ideas?'));
		expect(run.findings).toMatchObject([{message: 'No quota', detail: 'Ask for more.'}]);
	});

	it('does not say "Error" twice', () => {
		expect(text('summary', fixturePath('state-lock-1.15.5-merged'))).toContain(
			'\n✖ Error acquiring the state lock · line 34\n',
		);
	});

	it('says how to record the console only where the log lacks it', () => {
		expect(runOf(fixturePath('destroy-provisioner-tofu-1.11.5')).notes).toEqual([
			expect.stringContaining('tftrace record -- tofu destroy'),
		]);
		expect(runOf(fixturePath('missing-file-0.13.7-merged')).notes).toEqual([]);
	});

	it('writes a report with the versions, command, cause, chain and evidence', () => {
		const report = text('summary', fixturePath('missing-file-0.13.7-merged'), '--format', 'markdown');
		expect(report.match(/^#+ .*/gm)).toEqual([
			'## Terraform run failed',
			'### Cause',
			'### Chain',
			'### Evidence',
			'### Withheld',
		]);
		expect(report).toContain('- Providers: `null 2.1.2`\n- Command: `terraform apply -auto-approve -no-color`');
		expect(report).toContain('null_resource.bastion\n└─ null_resource.key');
		expect(report).toMatch(/^1325: .*\[ERROR\] eval: .*no file exists/m);
	});
});

describe('Terraform 0.14 to 1.0, which log no errors', () => {
	const walk = (...lines: string[]) =>
		logOf(
			banner('apply', '1.0.11'),
			applyOf({'t.app': ['t.db'], 't.db': ['t.net'], 't.cache': ['t.net']}),
			lines,
			shutdown,
		);
	const visit = (name: string) => [starts(name), ends(name)];

	it('infers the failed node from what was skipped', () => {
		const run = runOf(walk(...visit('t.net'), ...visit('t.cache'), ...visit('t.db'), skips('t.app')));
		expect(run).toMatchObject({
			outcome: 'failed',
			failed: ['t.db'],
			skipped: ['t.app'],
			findings: [{kind: 'error', inferred: true}],
		});
	});

	it('names no culprit where two fit', () => {
		const run = runOf(
			logOf(
				banner('apply', '0.14.11'),
				applyOf({'t.app': ['t.a', 't.b']}),
				visit('t.a'),
				visit('t.b'),
				skips('t.app'),
				shutdown,
			),
		);
		expect(run).toMatchObject({
			outcome: 'failed',
			failed: [],
			findings: [{message: 'something failed: at least one of t.a, t.b'}],
		});
	});

	it("takes the cause from the provider's diagnostic", () => {
		const diagnostic = record(
			'ERROR',
			'provider.terraform-provider-t_v1.0.0: Response contains error diagnostic: diagnostic_summary=Denied',
		);
		const run = runOf(walk(...visit('t.net'), starts('t.db'), diagnostic, ends('t.db'), skips('t.app')));
		expect(run.findings).toMatchObject([{message: 'Denied', nodes: ['t.db'], inferred: true}]);
	});

	const silenced = (name: string) =>
		fixtureText(name)
			.replace(/(?:OpenTofu|Terraform) version: .*/, 'Terraform version: 1.0.11')
			.replace(/^.*\[ERROR\] vertex.*\n/gm, '')
			.replaceAll(', with errors', '');

	it.each([
		['destroy-provisioner-tofu-1.11.5', 'a provisioner failed', 'terraform_data.node_pool'],
		['many-instances-1.15.5', 'Resource precondition failed', 'terraform_data.volume (expand)'],
		['for-each-unknown-1.3.9', 'failed, since what follows it was skipped', 'null_resource.record (expand)'],
	])('finds the failure in %s with its error lines taken out', (name, message, node) => {
		expect(runOf(tempFile(silenced(name)))).toMatchObject({
			outcome: 'failed',
			findings: [{message, nodes: [node], inferred: true}],
		});
	});

	it('sees at debug level that planned changes never began', () => {
		const run = runOf(tempFile(`${silenced('bad-json-1.5.7-debug')}${record('DEBUG', 'provider: plugin exited')}\n`));
		expect(run).toMatchObject({
			outcome: 'failed',
			failed: [],
			skipped: ['terraform_data.deployment', 'terraform_data.service'],
		});
	});

	it('ties a console error to the one resource that has its block', () => {
		const error = (name: string) => [
			'',
			`Error: Bad ${name}`,
			'',
			`  on main.tf line 1, in resource "t" "${name}":`,
			'   1: x',
			'',
		];
		const run = runOf(
			walk(...visit('t.net'), ...visit('t.cache'), ...visit('t.db'), ...error('cache'), ...error('db')),
		);
		expect(run.failed).toEqual(['t.cache', 't.db']);
	});
});

describe('crashes', () => {
	const plugin = (message: string) => record('DEBUG', `provider.terraform-provider-random_v2.3.0_x4: ${message}`);
	const crashed = (head: string, error: string) =>
		logOf(
			banner('apply'),
			applyOf({'t.after': ['random_id.a']}),
			starts('random_id.a'),
			[
				head,
				'',
				'goroutine 1 [running]:',
				'runtime.gopanic()',
				'\t/go/src/runtime/panic.go:1 +0x1',
				'random.Create()',
				'\t/src/random/id.go:74 +0x80',
			].map(plugin),
			[fails('random_id.a', error), ends('random_id.a'), skips('t.after'), shutdown],
		);

	it.each(['Plugin did not respond', 'rpc error: code = Canceled desc = context canceled', 'connection is shut down'])(
		'puts "%s" under the panic',
		error => {
			const run = runOf(crashed('panic: boom', error));
			expect(run.outcome).toBe('crashed');
			expect(run.findings).toMatchObject([
				{
					kind: 'panic',
					nodes: ['random_id.a'],
					frame: {location: '/src/random/id.go:74'},
					consequences: [{message: error}],
				},
			]);
		},
	);

	it('blames no line of code for a SIGQUIT', () => {
		const summary = text('summary', crashed('SIGQUIT: quit', 'Plugin did not respond'));
		expect(summary).toContain('SIGQUIT');
		expect(summary).not.toContain('id.go');
	});
});

describe('the end of a run', () => {
	const debugLog = fixtureText('stack-debug-1.5.7');

	it('names the call that a stuck node waits on', () => {
		expect(runOf(fixturePath('http-calls')).findings[0]?.running).toMatchObject([
			{node: 'aws_cloudwatch_log_stream.unanswered', call: {operation: 'CreateLogStream'}},
		]);
	});

	// The last change can end with no line, so a log that stops at its start may be whole.
	it.each([
		['terraform_data.monitor: applying', 'unknown'],
		['terraform_data.zone: applying', 'unfinished'],
	])('calls a debug log cut at "%s" %s', (last, outcome) => {
		const path = upTo(debugLog, last);
		expect(runOf(path)).toMatchObject({outcome, running: []});
		expect(text('summary', path)).not.toContain('Stuck');
	});

	it('takes a state upload after the plugins exit for the end of a debug log', () => {
		const backend = (message: string) =>
			record('DEBUG', `backend-s3: ${message} rpc.method=PutObject tf_backend.req_id=1`);
		const start = [
			...banner('apply', '1.9.8'),
			record('DEBUG', 'Building and walking apply graph for NormalMode plan'),
			record('DEBUG', 'Starting graph walk: walkApply'),
			record('INFO', ' Starting apply for aws_vpc.main'),
			record('DEBUG', 'provider: plugin exited'),
			backend('HTTP Request Sent: http.method=PUT http.url=https://state.example/key'),
		];
		expect(runOf(logOf(start, backend('HTTP Response Received: http.status_code=200'))).outcome).toBe('completed');
		expect(runOf(logOf(start)).outcome).toBe('unfinished');
	});

	it('does not call a log of warnings alone cut off', () => {
		const run = runOf(
			logOf(record('WARN', ' Provider "aws" produced an invalid plan for aws_vpc.main, but we are tolerating it')),
		);
		expect(run).toMatchObject({outcome: 'unknown', findings: []});
		expect(run.notes.join()).toContain('Nothing is logged below WARN level');
	});

	it('claims nothing of two processes that share a file', () => {
		const opening = (name: string) => [...banner('apply'), ...applyOf({[name]: []}), starts(name)];
		const {runs} = json('summary', logOf(opening('t.a'), opening('t.b'), ends('t.a'), ends('t.b'), shutdown));
		expect(runs.map(({outcome}) => outcome)).toEqual(['unknown', 'unknown']);
		expect(runs[1]?.notes[0]).toContain('Several processes');
	});
});

describe('cycles', () => {
	it('gives the shortest loop, and stars only the hops that the configuration makes', () => {
		const [expand, close] = ['module.m (expand)', 'module.m (close)'];
		const module = {'module.m.t.b': [expand], [close]: ['module.m.t.b']};
		const graph = {...module, [expand]: ['t.a'], 't.a': [close, 't.x'], 't.x': ['t.y'], 't.y': [close]};
		const path = logOf(
			banner('plan'),
			record('DEBUG', 'Building and walking validate graph'),
			step('ModuleExpansion', module),
			step('Reference', graph),
			[record('ERROR', 'Graph validation failed. Graph:'), ''],
			step('Reference', graph)
				.slice(2, -1)
				.map(row => row.slice(2, row.indexOf(' - '))),
			['', shutdown],
		);
		const [cycle] = runOf(path).findings;
		expect(cycle?.hops?.map(({from, cause}) => [from, cause]).sort()).toEqual([
			[close, 'module'],
			[expand, 'reference'],
			['module.m.t.b', 'module'],
			['t.a', 'reference'],
		]);
		expect(text('summary', path).match(/★ ↓/g)).toHaveLength(2);
	});
});

describe('a plugin that is killed while idle', () => {
	const path = 'path=/plugins/terraform-provider-aws_v2.1.0_x4';

	it('is the cause, and a node that starts later was not in flight', () => {
		const exit = record('DEBUG', `provider: plugin process exited: ${path} pid=7 error="signal: killed"`);
		const visit = [starts('aws_vpc.main'), fails('aws_vpc.main', 'Request cancelled'), ends('aws_vpc.main')];
		const summary = text('summary', logOf(banner('apply'), applyOf({'aws_vpc.main': []}), exit, visit, shutdown));
		expect(summary).toContain('(signal: killed)');
		expect(summary).toContain('which led to: Request cancelled on aws_vpc.main');
		expect(summary).not.toContain('in flight');
	});

	it('is the cause in 0.11 too, which logs no reason, but only if its own resource fails', () => {
		const outcomeWith = (name: string) =>
			runOf(
				logOf(
					banner('apply', '0.11.14'),
					[
						'Starting graph walk: walkApply',
						`plugin: plugin process exited: ${path}`,
						`vertex 'root.${name}': walking`,
						`[walkApply] Entering eval tree: ${name}`,
					].map(message => record('DEBUG', message)),
					record('ERROR', 'root: eval: *terraform.EvalSequence, err: connection is shut down'),
					record('TRACE', `[walkApply] Exiting eval tree: ${name}`),
					record('DEBUG', 'plugin: waiting for all plugin processes to complete...'),
				),
			).outcome;
		expect(outcomeWith('aws_vpc.main')).toBe('crashed');
		expect(outcomeWith('google_project.main')).toBe('failed');
	});
});

describe('a check that fails under terraform test', () => {
	const visit = [starts('var.size'), fails('var.size', 'Invalid value for variable'), ends('var.size')];
	const runWith = (...console: string[]) => runOf(logOf(banner('test'), applyOf({'var.size': []}), visit, console));

	it('was expected if the console reports success', () => {
		expect(runWith('Success! 1 passed, 0 failed.')).toMatchObject({outcome: 'completed', findings: [], failed: []});
	});

	it('is a failure if the console shows it', () => {
		expect(runWith('', 'Error: Invalid value for variable', '', '  on main.tf line 1:', '', 'Too big.').outcome).toBe(
			'failed',
		);
	});

	it('may be either without the console', () => {
		expect(runWith()).toMatchObject({outcome: 'unknown', failed: ['var.size']});
	});
});
