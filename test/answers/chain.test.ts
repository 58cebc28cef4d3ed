import {describe, expect, it} from 'vitest';
import {json, shell, text, tftrace} from '../helpers/cli.ts';
import {fixturePath, fixtureText, tempFile} from '../helpers/logs.ts';
import {present} from '../helpers/present.ts';
import {graphLog, line} from './synthetic.ts';

const stack = fixturePath('stack-1.5.7');
const bodyOf = (...args: string[]) =>
	text('deps', ...args)
		.trimEnd()
		.split('\n')
		.slice(3);

describe('a chain', () => {
	it('has a header, a tree of resources and a closing line', () => {
		expect(text('deps', stack, 'terraform_data.record')).toBe(`Dependencies of terraform_data.record
From stack-1.5.7.log.gz, Terraform 1.5.7 apply, plan graph, line 1041

terraform_data.record
└─ terraform_data.nameserver
   └─ terraform_data.zone
      └─ data.terraform_remote_state.shared

Also: var.project, local.domain, provider["terraform.io/builtin/terraform"]
`);
	});

	it('turns round with --reverse', () => {
		expect(json('deps', stack, 'module.site.terraform_data.bucket', '--reverse').resources).toEqual([
			'module.site.terraform_data.cdn',
			'terraform_data.monitor',
		]);
	});

	it('opens a shared branch once', () => {
		expect(bodyOf(graphLog({'t.a': ['t.b', 't.c'], 't.b': ['t.d'], 't.c': ['t.d'], 't.d': ['t.e']}), 't.a')).toEqual([
			't.a',
			'├─ t.b',
			'│  └─ t.d',
			'│     └─ t.e',
			'└─ t.c',
			'   └─ t.d (its chain is shown elsewhere)',
		]);
	});

	it('is a tree to 12 levels, and then a flat list, nearest first', () => {
		expect(bodyOf(graphLog(line(12)), 't.n0').at(-1)).toBe(`${'   '.repeat(11)}└─ t.n12`);
		const flat = bodyOf(graphLog(line(13)), 't.n0');
		expect([flat[1], flat[2], flat.at(-1)]).toEqual([
			'13 resources, nearest first, each after its distance:',
			'   1  t.n1',
			'  13  t.n13',
		]);
	});

	it('is a tree to 60 lines', () => {
		const fan = (width: number) => bodyOf(graphLog({'t.a': Array.from({length: width}, (_, at) => `t.n${at}`)}), 't.a');
		expect(fan(60)[1]).toBe('├─ t.n0');
		expect(fan(61)[1]).toContain('61 resources, nearest first');
	});

	it('counts variables when there are many', () => {
		const variables = Array.from({length: 7}, (_, at) => `var.v${at}`);
		expect(bodyOf(graphLog({'t.a': [...variables, 'local.x']}), 't.a').at(-1)).toBe('Also: 7 variables, local.x');
	});

	it('may be 100,000 deep', () => {
		const path = graphLog(line(100_000));
		expect(bodyOf(path, 't.n0').at(-1)).toBe('  100000  t.n100000');
		expect(json('why', path, 't.n0', 't.n100000').path).toHaveLength(100_000);
	});

	it.each(['terraform_data.monitor', 'terraform_data.record', 'module.site.terraform_data.cdn', 'terraform_data.zone'])(
		'of %s is the same from a debug log, and marked as inferred',
		address => {
			for (const flags of [[], ['--reverse']]) {
				const inferred = json('deps', fixturePath('stack-debug-1.5.7'), address, ...flags);
				expect(inferred.resources.toSorted()).toEqual(json('deps', stack, address, ...flags).resources.toSorted());
				expect(inferred.graph).toContain('(inferred)');
			}
		},
	);
});

describe('-target flags', () => {
	const asShellReads = (...args: string[]) =>
		shell(`eval "set -- $(tftrace deps "$@" --format targets)"; printf '%s\\n' "$@"`, ...args)
			.stdout.trimEnd()
			.split('\n')
			.map(flag => flag.replace(/^-target=/, ''))
			.sort();
	const base = ['data.terraform_remote_state.shared', 'terraform_data.zone'];

	it('carry module instance keys, which the plan graph lacks', () => {
		expect(asShellReads(stack, 'module.site.terraform_data.bucket')).toEqual(
			[...base, 'module.site["blue"].terraform_data.bucket', 'module.site["green"].terraform_data.bucket'].sort(),
		);
	});

	it('name the whole module where the log has no keys', () => {
		const log = fixtureText('stack-1.5.7');
		const validated = tempFile(log.slice(0, log.lastIndexOf('\n', log.indexOf('Building and walking plan graph')) + 1));
		expect(asShellReads(validated, 'module.site.terraform_data.bucket')).toEqual([...base, 'module.site'].sort());
	});

	it.each(['plan', 'apply'])('name only the instance that was asked for, from the %s graph', build => {
		const instance = String.raw`terraform_data.record["say \"hi\" [a - b]"]`;
		expect(asShellReads(stack, instance, '--build', build)).toContain(instance);
		expect(asShellReads(stack, instance, '--build', build)).not.toContain('terraform_data.record');
	});

	it('leave out the other instances of a module', () => {
		const blue = ['bucket', 'cdn'].map(name => `module.site["blue"].terraform_data.${name}`);
		expect(asShellReads(stack, present(blue[1]))).toEqual([...base, ...blue].sort());
	});

	it('name a whole resource once', () => {
		expect(asShellReads(stack, 'terraform_data.nameserver', '--build', 'apply')).toEqual(
			[...base, 'terraform_data.nameserver'].sort(),
		);
	});

	it('keep what a shell would expand as text', () => {
		const names = ['t.a["$HOME `echo x` $(echo y)"]', `t.b["it's! *"]`, 't.c["a;b & # c"]'];
		expect(asShellReads(graphLog({'t.top': names}), 't.top')).toEqual([...names, 't.top']);
	});

	it('are never silently empty', () => {
		expect(tftrace('deps', stack, 'var.project', '--format', 'targets')).toMatchObject({status: 1, stdout: ''});
	});
});
