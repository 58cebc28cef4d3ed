import {providerNamed} from '../../providers/index.ts';
import {type Configuration, configurationsOf} from '../../query/calls/configurations.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import type {Answer} from '../answer.ts';
import {bad, blank, bold, dim, indented, lineNote, linked, type Row, row, warn} from '../row.ts';
import {duration, runTitle} from '../words.ts';

const labelWidth = 'correlation'.length + 2;

/** Such as `aws.prod`, `module.app.aws` or `backend s3`. */
function nameOf({plugin, isBackend, node}: Configuration): string {
	if (isBackend) return plugin.name.replace('-', ' ');
	return node?.name.replace(/provider(?:\["(?:[^"]*\/)?([^"/]+)"\]|\.([\w-]+))/, '$1$2') ?? plugin.name;
}

function sourceWords({plugin}: Configuration, source: string): string {
	const [, words] = providerNamed(plugin.name).credentialSources?.find(([pattern]) => pattern.test(source)) ?? [];
	return words ? `${words} (${source})` : source;
}

function timeWords({readyMs, configureMs}: Configuration, run: Run): string | undefined {
	const configured = configureMs === undefined ? undefined : `configured in ${duration(configureMs, run)}`;
	return readyMs === undefined
		? configured
		: [`ready in ${duration(readyMs, run)}`, configured].filter(Boolean).join(', ');
}

function identityRows(configuration: Configuration): Row[] {
	const {identity, ignoresProfile, line} = configuration;
	const {credentials, firstCredentials} = identity;
	const source = firstCredentials ?? credentials;
	const facts: [label: string, value: string | undefined][] = [
		['acts as', identity.principal],
		['role', identity.role],
		['account', identity.account],
		['region', identity.region],
		['credentials', source && sourceWords(configuration, source)],
		['profile', identity.profile],
		['correlation', identity.correlationId],
	];
	return facts.flatMap(([label, value]) => {
		const isLost = label === 'profile' && ignoresProfile;
		const note = isLost && warn(' was set, but lost to the keys in the environment');
		return value ? linked({line}, dim(label.padEnd(labelWidth)), value, note) : [];
	});
}

function configurationRows(configuration: Configuration, run: Run, isOneOfSeveral: boolean): Row[] {
	const {plugin, node, line, hasFailed} = configuration;
	const times = timeWords(configuration, run);
	const isUnnamed = isOneOfSeveral && !node;
	return [
		linked(
			{node, line},
			bold(nameOf(configuration)),
			plugin.version && ` ${plugin.version}`,
			isUnnamed && dim(' (alias not logged)'),
			hasFailed && bad(' · failed'),
			times && ` · ${times}`,
			line !== undefined && lineNote(line),
		),
		...indented(identityRows(configuration)),
	];
}

function rowsOf(trace: Trace, run: Run, configurations: readonly Configuration[]): Row[] {
	const all = configurationsOf(trace, run);
	return configurations.flatMap(each =>
		configurationRows(
			each,
			run,
			all.some(other => other !== each && other.plugin === each.plugin),
		),
	);
}

/** For the detail of a provider's node. Empty for any other node. */
export function providerRows(trace: Trace, run: Run, node: Node): Row[] {
	const {kind, config} = node.address;
	const own =
		kind === 'provider' ? configurationsOf(trace, run).filter(each => each.node?.address.config === config) : [];
	return rowsOf(trace, run, own);
}

/** For beside an error of authentication or permission: a row for each configuration, and one for a lost profile. */
export function actingAsRows(configurations: readonly Configuration[]): Row[] {
	const rows = configurations.flatMap(configuration => {
		const {identity, line, ignoresProfile} = configuration;
		const source = identity.firstCredentials ?? identity.credentials;
		const parts = [
			identity.principal ? `as ${identity.principal}` : identity.role && `for the role ${identity.role}`,
			identity.region && `in ${identity.region}`,
			source && `with ${sourceWords(configuration, source)}`,
		].filter(Boolean);
		if (parts.length === 0) return [];
		const lost = `The profile ${identity.profile} was set, but lost to the keys in the environment.`;
		return [
			linked({line}, dim(`${nameOf(configuration)} acted `), parts.join(' '), line !== undefined && lineNote(line)),
			...(ignoresProfile ? [linked({line}, warn(lost))] : []),
		];
	});
	return configurations.length > 1 && rows.length > 0
		? [row(dim('It ran under one of these:')), ...indented(rows)]
		: rows;
}

export function providersAnswer(trace: Trace, runs: readonly Run[]): Answer {
	const found = runs.map(run => ({run, configurations: configurationsOf(trace, run)}));
	return {
		rows() {
			const rows = found.flatMap(({run, configurations}) =>
				configurations.length === 0
					? []
					: [
							blank,
							row(bold(runTitle(run)), lineNote(run.start.line)),
							...indented(rowsOf(trace, run, configurations)),
						],
			);
			return rows.length > 0 ? rows.slice(1) : [row('This log names no provider and no backend.')];
		},
		json: () => ({
			providers: found.flatMap(({run, configurations}) =>
				configurations.map(each => ({
					run: trace.store.runs.indexOf(run) + 1,
					name: nameOf(each),
					kind: each.isBackend ? 'backend' : 'provider',
					node: each.node,
					version: each.plugin.version,
					readyMs: each.readyMs,
					configureMs: each.configureMs,
					failed: each.hasFailed,
					credentials: each.identity.firstCredentials ?? each.identity.credentials,
					profile: each.identity.profile,
					profileIgnored: each.ignoresProfile,
					role: each.identity.role,
					principal: each.identity.principal,
					account: each.identity.account,
					region: each.identity.region,
					correlationId: each.identity.correlationId,
					line: each.line,
				})),
			),
		}),
	};
}
