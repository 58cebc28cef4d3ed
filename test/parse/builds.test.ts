import {expect, test} from 'vitest';
import {openText} from '../helpers/logs.ts';
import {buildsOf, edgesOf, firstStep} from './model.ts';
import {completed, executing, nestedStep, newLog, oldLog, oldStep, type Shape, step} from './write-log.ts';

const walk = (kind: string) => `[DEBUG] Starting graph walk: walk${kind}`;
const one: Shape = {'a.a': []};
const two: Shape = {'a.a': [], 'b.b': []};

test('0.6 builds a module inside its parent’s build, and adds the root last', async () => {
	const parent = {'a.a': [], 'module.m': []};
	const log = oldLog(
		'0.6.16',
		...['Config', 'Orphan'].map(name => oldStep(name, parent)),
		...['Config', 'Orphan', 'Vertex', 'Root'].map(name => oldStep(name, {'b.b': []})),
		...['Vertex', 'TransitiveReduction', 'Root'].map(name => oldStep(name, parent)),
		walk('Plan'),
	);
	expect(buildsOf(await openText(log))).toEqual([
		'plan: Config 2/0, Orphan 2/0, Vertex 2/0, TransitiveReduction 2/0, Root 2/0',
		'module: Config 1/0, Orphan 1/0, Vertex 1/0, Root 1/0',
	]);
});

test.each([
	['0.10.7', 'ResourceCountTransformer', 'ResourceCount'],
	['0.8.8', 'ResourceCountTransformerOld', 'ResourceCountOld'],
])('interleaved sub-graph builds of %s are told apart by the names in their dumps', async (version, count, shown) => {
	const [a, b] = [{'a.a[0]': [], 'a.a[1]': []}, {'b.b': []}];
	const log = oldLog(
		version,
		...['Config', 'TransitiveReduction'].map(name => oldStep(name, two)),
		walk('Plan'),
		oldStep(count, a),
		oldStep(count, b),
		oldStep('Targets', b),
		oldStep('Targets', a),
		oldStep('Root', b),
		oldStep('Root', {...a, root: Object.keys(a)}),
		'[DEBUG] the end',
	);
	expect(buildsOf(await openText(log)).slice(1)).toEqual([
		`expand of a.a: ${shown} 2/0, Targets 2/0, Root 3/2`,
		`expand of b.b: ${shown} 1/0, Targets 1/0, Root 1/0`,
	]);
});

test('interleaved sub-graph builds may complete their steps in another order than they began them', async () => {
	const log = newLog(
		'1.5.7',
		step('Config', {'a.a (expand)': [], 'b.b (expand)': []}),
		step('TransitiveReduction'),
		walk('Plan'),
		executing('ResourceCount'),
		executing('ResourceCount'),
		completed('ResourceCount', {'b.b': []}),
		completed('ResourceCount', one),
		step('Targets'),
		step('Root', {...one, root: ['a.a']}),
		step('Targets'),
		step('Root', {'b.b': [], root: ['b.b']}),
	);
	expect(buildsOf(await openText(log)).slice(1)).toEqual([
		'expand of b.b (expand): ResourceCount 1/0, Targets =, Root 2/1',
		'expand of a.a (expand): ResourceCount 1/0, Targets =, Root 2/1',
	]);
});

test('the temporary graph inside 0.12’s DestroyEdge is a build of its own', async () => {
	const destroy = {'a.a (destroy)': [], 'b.b (destroy)': []};
	const log = oldLog(
		'0.12.31',
		'[INFO] terraform: building graph: GraphTypePlanDestroy',
		step('State', destroy),
		executing('DestroyEdge'),
		nestedStep('ProviderConfig', two),
		nestedStep('MissingProvider', {...two, 'provider.a': []}),
		completed('DestroyEdge', {...destroy, 'a.a (destroy)': ['b.b (destroy)']}),
		step('Root'),
		walk('PlanDestroy'),
	);
	expect(buildsOf(await openText(log))).toEqual([
		'plan-destroy: State 2/0, DestroyEdge 2/1, Root =',
		'references: >ProviderConfig 2/0, >MissingProvider 3/0',
	]);
});

test('so is the one inside 0.9’s CBDEdge', async () => {
	const log = oldLog(
		'0.9.11',
		'[INFO] terraform: building graph: GraphTypeApply',
		oldStep('Diff', one),
		...['FlatConfig', 'Reference'].map(name => oldStep(name, two)),
		...['CBDEdge', 'TransitiveReduction'].map(name => oldStep(name, one)),
		walk('Apply'),
	);
	expect(buildsOf(await openText(log))).toEqual([
		'apply: Diff 1/0, CBDEdge 1/0, TransitiveReduction 1/0',
		'references: FlatConfig 2/0, Reference 2/0',
	]);
});

test('0.7 walks the first of two graphs, and tests the second in a shadow walk', async () => {
	const visit = (name: string) => [
		`[DEBUG] vertex 'root.${name}': walking`,
		`[TRACE] [walkPlan] Entering eval tree: ${name}`,
		`[TRACE] [walkPlan] Exiting eval tree: ${name}`,
	];
	const trace = await openText(
		oldLog(
			'0.7.13',
			...['ConfigTransformerOld', 'TransitiveReduction', 'Root'].map(name => oldStep(name, one)),
			...['Config', 'Root', 'TransitiveReduction'].map(name => oldStep(name, two)),
			'[WARN] terraform: real graph is original, shadow is experiment',
			walk('Plan'),
			visit('a.a'),
			'[INFO] Starting shadow graph walk: walkPlan',
			visit('a.a'),
			'[ERROR] root: eval: *terraform.EvalDiff, err: b.b: Unknown diff shadow value',
			visit('b.b').slice(0, 2),
			'[ERROR] Shadow graph error: 1 error(s) occurred:',
		),
	);
	const [run] = trace.store.runs;
	expect(run?.builds.map(({kind}) => kind)).toEqual(['plan', 'shadow']);
	expect(run?.walks.map(({build, visits}) => [build, visits.map(({node}) => node.name)])).toEqual([
		[run?.builds[0], ['a.a']],
	]);
	expect(run?.errors).toEqual([]);
});

test.each([
	[['terraform: building graph: GraphTypePlanRefreshOnly'], 'plan'],
	[['terraform: building graph: GraphTypeInput'], 'input'],
	[["Building and walking 'eval' graph"], 'eval'],
	[['Building and walking plan graph for RefreshOnlyMode'], 'plan'],
	[['Building and walking apply graph for DestroyMode plan'], 'apply'],
	[['Building and walking plan graph for DestroyMode', 'building graph for walkPlanDestroy'], 'plan-destroy'],
	[['Building and walking validate graph', 'building graph for walkValidate'], 'validate'],
	[['building apply graph to check for errors'], 'apply-check'],
	[['building graph for terraform dependencies'], 'modules'],
])('%j announces one build', async (lines, kind) => {
	const log = newLog('1.1.9', ...lines.map(line => `[DEBUG] ${line}`), step('Config', one));
	expect(buildsOf(await openText(log))).toEqual([`${kind} (unfinished): Config 1/0`]);
});

test('from 1.13 the one dump of a build belongs to its last step', async () => {
	const dump = [
		'[TRACE] Completed graph transform:',
		'a.a - *terraform.Node',
		'root - terraform.graphNodeRoot',
		'  a.a - *terraform.Node',
		'  ------',
	];
	const log = newLog(
		'1.15.5',
		'[DEBUG] Building and walking validate graph',
		executing('Config'),
		executing('TransitiveReduction'),
		dump,
	);
	expect(buildsOf(await openText(log))).toEqual(['validate: Config, TransitiveReduction 2/1']);
});

test('below trace level a graph is inferred from the reference lines', async () => {
	const trace = await openText(
		newLog(
			'1.5.7',
			'[DEBUG] Building and walking plan graph for NormalMode',
			String.raw`[DEBUG] ReferenceTransformer: "a.a[\"x y\"]" references: [b.b["p q"] (expand) var.c c.c (destroy)]`,
			String.raw`[DEBUG] ReferenceTransformer: "b.b[\"p q\"] (expand)" references: []`,
			'[DEBUG] ReferenceTransformer: "var.c" references: []',
		),
	);
	const step = firstStep(trace);
	expect(step.result).toBe('inferred');
	expect(trace.store.nodes.all.map(({name}) => name)).toContain('var.c');
	expect(edgesOf(trace, step)).toEqual(['a.a["x y"] → b.b["p q"] (expand)', 'a.a["x y"] → var.c']);
});

test.each([
	['resource a.a using provider provider.a', ['a.a → provider.a']],
	['ProviderTransformer: "a.a" (*terraform.Node) needs provider["x/a"]', ['a.a → provider["x/a"]']],
	[
		'ModuleExpansionTransformer: module.m.a.a (expand) must wait for expansion of module.m',
		['module.m.a.a (expand) → module.m'],
	],
	['DestroyEdgeTransformer: connecting creator/destroyer: a.a, a.a (destroy)', ['a.a → a.a (destroy)']],
	['DestroyEdgeTransformer: connecting creator "a.a" with destroyer "a.a (destroy)"', ['a.a → a.a (destroy)']],
	['DestroyEdgeTransformer: destruction of "a.a" depends on b.b (destroy)', ['b.b (destroy) → a.a (destroy)']],
	['DestroyEdgeTransformer: destruction of "a.a" depends on a.a (destroy)', []],
	['DestroyEdgeTransformer: a.a (destroy) has stored dependency of b.b (destroy)', ['a.a (destroy) → b.b (destroy)']],
	['CBDEdgeTransformer: inverting edge: a.a => a.a (destroy)', ['not a.a → a.a (destroy)', 'a.a (destroy) → a.a']],
	['CBDEdgeTransformer: reversing edge a.a -> a.a (destroy)', ['not a.a → a.a (destroy)', 'a.a (destroy) → a.a']],
	['ReferenceTransformer: skipping a.a => b.b inter-module-instance dependency', ['not a.a → b.b']],
	['ReferenceTransformer: "action.a.a (config)" references: b.b (expand)', ['action.a.a (config) → b.b (expand)']],
	[
		'ReferenceTransformer: "a.a" references: [action.b.b triggered by c.c (plan) var.d]',
		['a.a → action.b.b triggered by c.c (plan)', 'a.a → var.d'],
	],
	['ReferenceTransformer: reference not found: "count.index"', []],
])('the edge that "%s" explains', async (line, expected) => {
	const trace = await openText(
		oldLog('0.11.14', '[INFO] terraform: building graph: GraphTypeApply', `[TRACE] ${line}`),
	);
	const claims = trace.store.runs[0]?.builds.flatMap(build => trace.readNotes(build).claims);
	expect(claims?.map(({from, to, cancels}) => `${cancels ? 'not ' : ''}${from.name} → ${to.name}`)).toEqual(expected);
});

test.each([
	['Removing "a.a", filtered by targeting.', 'a.a target'],
	['Not including "a.a" in graph: is data resource', 'a.a excluded'],
	['Pruning provider with no dependencies: provider.a', 'provider.a unused'],
	['pruning unused provider provider.a', 'provider.a unused'],
	['pruneUnusedNodes: var.a is no longer needed, removing', 'var.a unused'],
	['pruneUnusedNodesTransformer: removing var.a', 'var.a unused'],
])('the node that "%s" takes out', async (line, expected) => {
	const {store} = await openText(oldLog('0.11.14', oldStep('Config', one), `[DEBUG] ${line}`));
	expect(store.runs[0]?.removals.map(({node, reason}) => `${node.name} ${reason}`)).toEqual([expected]);
});

test.each([
	['"-target=a.b"', '-target'],
	['"-exclude", "a.a"', '-exclude'],
	['"-exclude-file=list"', '-exclude'],
	['"saved.tfplan"', undefined],
])('a node filtered by targeting under %s was taken out by %s', async (args, flag) => {
	const command = `[INFO] CLI args: []string{"tofu", "apply", ${args}}`;
	const removing = '[DEBUG] Removing "a.a", filtered by targeting.';
	const {store} = await openText(newLog('1.11.5', command, step('Config', one), removing));
	expect(store.runs[0]?.removals.map(removal => removal.flag)).toEqual([flag]);
});

test('reading a build’s notes adds no node', async () => {
	const note = '[DEBUG] ReferenceTransformer: "a.a" references: [b.b var.pruned]';
	const trace = await openText(newLog('1.5.7', step('Config', two), note));
	expect(trace.readNotes(firstStep(trace).build).claims.map(({to}) => to.name)).toEqual(['b.b']);
	expect(trace.store.nodes.find('var.pruned')).toBeUndefined();
});

test('reference lines in a log with no start are not taken for a sub-graph', async () => {
	const log = newLog('1.5.7', '[DEBUG] ReferenceTransformer: "a.a" references: []', '[INFO] Starting apply for a.a');
	expect(buildsOf(await openText(log.slice(log.indexOf('\n') + 1)))).toEqual([
		'graph (unfinished): Reference 1/0 inferred',
	]);
});
