import {describe, expect, it} from 'vitest';
import {json, text, tftrace} from '../helpers/cli.ts';
import {fixturePath, fixtureText} from '../helpers/logs.ts';
import {present} from '../helpers/present.ts';

const stack = fixturePath('stack-1.5.7');
const targeted = fixturePath('stack-target-1.5.7');
// The key of a deposed object is drawn anew in each run.
const arrow = ({from, to}: {from: string; to: string}) => `${from} → ${to}`.replace(/deposed \w+/g, 'deposed');
const lineOf = (name: string, line: number) => fixtureText(name).split('\n')[line - 1];

describe.each(['pair-a', 'pair-b'])('%s, which has no graphs between steps', name => {
	describe.each(['validate', 'plan', 'apply'])('in the %s graph', build => {
		const graphs = () => [name, `${name}-graphtrace`].map(each => json('graph', fixturePath(each), '--build', build));

		it('infers the step that TF_GRAPH_TRACE=1 shows for each edge', () => {
			const [inferred, shown] = graphs().map(({edges}) => edges);
			const steps = (edges: typeof shown) =>
				Object.fromEntries(present(edges).map(edge => [arrow(edge), edge.addedBy]));
			expect(steps(inferred)).toEqual(steps(shown));
			expect(present(shown).some(edge => edge.inferred)).toBe(false);
			expect(
				present(inferred)
					.filter(({addedBy}) => addedBy === 'ReferenceTransformer')
					.every(edge => edge.inferred),
			).toBe(true);
		});

		it('recovers the direct edges that reduction dropped, but for those of closing nodes', () => {
			const [inferred, shown] = graphs().map(({droppedEdges}) => droppedEdges);
			const direct = (edges: typeof shown) =>
				present(edges)
					.filter(({from}) => from !== 'root' && !from.endsWith('(close)'))
					.map(arrow);
			expect(direct(inferred)).toEqual(direct(shown));
			expect(present(shown).map(arrow)).toEqual(expect.arrayContaining(present(inferred).map(arrow)));
		});
	});
});

describe('why', () => {
	it('gives each hop its step and the line that says so', () => {
		const {path} = json('why', stack, 'terraform_data.record', 'terraform_data.zone');
		expect(path.map(arrow)).toEqual([
			'terraform_data.record (expand) → terraform_data.nameserver (expand)',
			'terraform_data.nameserver (expand) → terraform_data.zone (expand)',
		]);
		for (const {from, to, line, addedBy, inferred} of path) {
			expect({addedBy, inferred}).toEqual({addedBy: 'ReferenceTransformer', inferred: false});
			expect(lineOf('stack-1.5.7', line)).toContain(`"${from}" references: [${to}`);
		}
	});

	it('tells a dependency that reduction dropped as direct', () => {
		const args = [stack, 'terraform_data.record', 'provider["terraform.io/builtin/terraform"]'];
		const {path, directPath} = json('why', ...args);
		expect(path.length).toBeGreaterThan(1);
		expect(directPath).toMatchObject([{cause: 'provider', dropped: true}]);
		expect(text('why', ...args)).toMatch(/^terraform_data.record waits for provider\S+ directly\./);
	});

	it("takes no short cut through a module's closing node", () => {
		const {directPath} = json('why', stack, 'terraform_data.monitor', 'terraform_data.zone');
		expect(present(directPath).map(({cause}) => cause)).toEqual(Array(5).fill('reference'));
	});

	it('says when the path runs the other way, or there is none', () => {
		expect(tftrace('why', stack, 'terraform_data.zone', 'terraform_data.record')).toMatchObject({
			status: 1,
			stdout: expect.stringContaining('It is the other way round, through 2 hops.'),
		});
		expect(tftrace('why', stack, 'terraform_data.record', 'terraform_data.monitor').stdout).toMatch(/^Neither/);
	});

	it('names create_before_destroy', () => {
		const {edges} = json('graph', fixturePath('pair-b'), '--build', 'apply');
		const {from, to} = present(edges.find(({addedBy}) => addedBy === 'CBDEdgeTransformer'));
		expect(json('why', fixturePath('pair-b'), from, to, '--build', 'apply').path).toMatchObject([
			{cause: 'create_before_destroy'},
		]);
	});
});

describe('history', () => {
	it('tells that -target removed a node, with the line', () => {
		const {events} = json('history', targeted, 'terraform_data.record');
		const removal = present(events.find(({event}) => event === 'removed'));
		expect(events[0]).toMatchObject({event: 'added', step: 'ConfigTransformer', inferred: false});
		expect(removal).toMatchObject({step: 'TargetsTransformer', reason: 'target'});
		expect(lineOf('stack-target-1.5.7', removal.line)).toContain(
			'Removing "terraform_data.record (expand)", filtered by targeting',
		);
	});

	it('tells expansion, failure and skipping', () => {
		expect(text('history', stack, 'terraform_data.nameserver', '--all')).toMatch(/expanded into 2 instances$/m);
		const lastEvent = (name: string) =>
			present(json('history', fixturePath('postcondition-1.15.5'), name).events.at(-1)).event;
		expect([lastEvent('terraform_data.certificate'), lastEvent('terraform_data.listener')]).toEqual([
			'failed',
			'skipped',
		]);
	});

	it('infers the step of a new edge where no dump shows it', () => {
		const {events} = json('history', fixturePath('pair-a'), 'terraform_data.dashboard');
		const reference = events.find(({edges}) =>
			edges?.added.some(({to}) => to.startsWith('module.platform.output.endpoints')),
		);
		expect(reference).toMatchObject({step: 'ReferenceTransformer', inferred: true});
	});
});

describe('diff', () => {
	const none = {added: [], removed: []};

	it('gives what one step changed', () => {
		const {nodes, edges} = json('diff', targeted, '--build', 'plan', '--step', 'Targets');
		expect(nodes.removed).toEqual(
			expect.arrayContaining(['terraform_data.record (expand)', 'terraform_data.monitor (expand)']),
		);
		expect([nodes.added, edges.added]).toEqual([[], []]);
	});

	it('says how to record a step that left no graph', () => {
		expect(tftrace('diff', fixturePath('pair-a'), '--step', 'Reference')).toMatchObject({
			status: 2,
			stderr: expect.stringContaining('TF_GRAPH_TRACE=1'),
		});
	});

	it('matches two builds by address', () => {
		expect(json('diff', stack, '--build', 'validate', '--build', 'plan')).toMatchObject({nodes: none, edges: none});
	});

	it.each([
		['stack-1.5.7', 'stack-tofu-1.11.5'],
		['stack-1.5.7', 'stack-debug-1.5.7'],
		['pair-a', 'pair-a-graphtrace'],
		['queue-unlimited', 'queue-limited'],
	])('finds no change between %s and %s', (before, after) => {
		expect(json('diff', fixturePath(before), fixturePath(after))).toMatchObject({
			nodes: none,
			edges: none,
			outcomes: [],
			slower: [],
		});
	});

	it('finds what a second log lacks', () => {
		const {nodes, edges} = json('diff', stack, targeted);
		expect(nodes.added).toEqual([]);
		expect(nodes.removed).toContain('terraform_data.nameserver');
		expect(edges.removed.map(arrow)).toContain('terraform_data.record → terraform_data.nameserver');
	});
});
