import {providerNamed} from '../../providers/index.ts';
import type {Identity} from '../../providers/provider.ts';
import type {HttpRequest, IdentityNote, Plugin, Rpc} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Visit} from '../../store/facts/walks.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {callerOf, isServedBy} from './callers.ts';
import {durationOf, requestsOf} from './calls.ts';

/** One configuration of a provider, or the backend, as it was last set up in a run. */
export type Configuration = {
	plugin: Plugin;
	isBackend: boolean;
	/** The RPC that configured it. */
	rpc: Rpc | undefined;
	/** Missing where the log does not show which of the provider's configurations this is. */
	node: Node | undefined;
	line: number | undefined;
	identity: Identity;
	/** Whether a profile was set, and other credentials won. */
	ignoresProfile: boolean;
	/** From the start of its node's visit to the end: starting the process, reading its schema, and configuring. */
	readyMs: number | undefined;
	configureMs: number | undefined;
	hasFailed: boolean;
};

/** Signing in takes a few requests. More come from a provider that keeps its first RPC's id for all of them. */
const mostSignInRequests = 12;

const isBackend = ({name}: Plugin) => name.startsWith('backend-');
const isEmpty = (identity: Identity) => Object.keys(identity).length === 0;

function merged(parts: Identity[]): Identity {
	return Object.fromEntries(parts.flatMap(part => Object.entries(part).filter(([, value]) => value)));
}

function configurationOf(trace: Trace, run: Run, plugin: Plugin, rpc: Rpc | undefined, notes: IdentityNote[]) {
	const provider = providerNamed(plugin.name);
	const requests = rpc && provider.identityIn ? requestsOf(trace, run, rpc).slice(0, mostSignInRequests) : [];
	const answers = requests.flatMap(request => provider.identityIn?.(trace.readResponse(request)) ?? []);
	const identity = merged([...notes.map(note => note.identity), ...answers]);
	const configuration: Configuration = {
		plugin,
		isBackend: isBackend(plugin),
		rpc,
		node: rpc && !isBackend(plugin) ? callerOf(trace, run, rpc)?.node : undefined,
		line: notes.at(-1)?.line ?? rpc?.line,
		identity,
		ignoresProfile: provider.ignoresProfile?.(identity) ?? false,
		readyMs: undefined,
		configureMs: rpc && (durationOf(rpc) ?? (isBackend(plugin) ? rpc.lastTime - rpc.time : undefined)),
		hasFailed: rpc?.hasFailed ?? false,
	};
	return configuration;
}

/** The last visit of each provider node. Every walk sets the providers up anew. */
function providerVisits(run: Run): Map<Node, Visit> {
	const visits = new Map<Node, Visit>();
	for (const walk of run.walks)
		for (const visit of walk.visits) {
			const {node} = visit;
			if (node.name.includes('provider') && node.address.kind === 'provider' && node.address.role === 'plain')
				visits.set(node, visit);
		}
	return visits;
}

function configurationsFor(trace: Trace, run: Run, plugin: Plugin, rpcs: Rpc[], visits: Visit[]): Configuration[] {
	const notes = groupBy(
		run.calls.identityNotes.filter(note => note.plugin === plugin),
		({rpc}) => (rpc?.isConfiguring ? rpc : undefined),
	);
	const loose = notes.get(undefined) ?? [];
	const byNode = new Map<Node, Configuration>();
	const unplaced = new Map<string, Configuration>();
	const keyOf = ({identity}: Configuration) => JSON.stringify(Object.entries(identity).sort());
	const onlyNode = visits.length === 1 ? visits[0]?.node : undefined;
	const isAlone = visits.length <= 1;
	for (const rpc of rpcs.length > 0 || !isAlone ? rpcs : [undefined]) {
		const own = [...(isAlone ? loose : []), ...((rpc && notes.get(rpc)) ?? [])];
		const configuration = configurationOf(trace, run, plugin, rpc, own);
		configuration.node ??= onlyNode;
		if (configuration.node) byNode.set(configuration.node, configuration);
		else unplaced.set(keyOf(configuration), configuration);
	}
	// Lines without an RPC's id could be of any configuration, so they make rows of their own.
	for (const note of isAlone ? [] : loose) {
		const configuration = configurationOf(trace, run, plugin, undefined, [note]);
		unplaced.set(keyOf(configuration), configuration);
	}
	for (const configuration of byNode.values()) unplaced.delete(keyOf(configuration));
	for (const {node, line, time, endLine, endTime} of visits) {
		const known = byNode.get(node) ?? {...configurationOf(trace, run, plugin, undefined, []), node, line};
		byNode.set(node, {...known, line: known.line ?? line, readyMs: endLine > 0 ? endTime - time : undefined});
	}
	const placed = [...byNode].sort(([a], [b]) => a.name.localeCompare(b.name)).map(([, each]) => each);
	return [...placed, ...[...unplaced.values()].filter(({identity}) => placed.length === 0 || !isEmpty(identity))];
}

/** The backend comes last. */
export const configurationsOf = untilChanged((trace, run: Run): Configuration[] => {
	const {rpcs, impliedRpcs, backend} = run.calls;
	const configuring = groupBy(
		[...rpcs, ...impliedRpcs].filter(rpc => rpc.isConfiguring),
		({plugin}) => plugin,
	);
	const visits = [...providerVisits(run).values()];
	const plugins = [...run.plugins.values()].sort((a, b) => a.name.localeCompare(b.name));
	const all = plugins.flatMap(plugin => {
		const own = visits.filter(({node}) => isServedBy(node.address, plugin.name));
		return configurationsFor(trace, run, plugin, configuring.get(plugin) ?? [], own);
	});
	if (backend && !all.some(each => each.isBackend))
		all.push({...configurationOf(trace, run, backend.plugin, undefined, []), line: backend.line});
	return all.sort((a, b) => Number(a.isBackend) - Number(b.isBackend));
});

/** What is known of who failed. */
type Failed = {node: Node | undefined; rpc: Rpc | undefined; request: HttpRequest | undefined};

/** The configurations that a failure can have run under, and of which the log tells who they were. */
export function identitiesBehind(trace: Trace, run: Run, {node, rpc, request}: Failed): Configuration[] {
	const plugin = (request ?? rpc)?.plugin;
	const region = request && providerNamed(request.plugin.name).identityIn?.(trace.readResponse(request)).region;
	const serves = (each: Configuration) =>
		plugin ? each.plugin === plugin : !node || isServedBy(node.address, each.plugin.name);
	// The surest sign first. One that fits none is passed over.
	const signs: ((each: Configuration) => unknown)[] = [
		each => each.rpc && each.rpc === (rpc ?? request?.rpc),
		each => node && each.node && (each.node === node || uses(trace, run, node, each.node)),
		each => region && each.identity.region === region,
	];
	let fitting = configurationsOf(trace, run).filter(serves);
	for (const sign of signs) {
		const narrowed = fitting.length > 1 ? fitting.filter(sign) : [];
		if (narrowed.length > 0) fitting = narrowed;
	}
	return fitting.filter(({identity}) => !isEmpty(identity));
}

function uses(trace: Trace, run: Run, node: Node, provider: Node): boolean {
	const claims = run.walks.flatMap(({build}) => (build ? trace.readNotes(build).claims : []));
	return claims.some(
		({cause, from, to}) => cause === 'provider' && to === provider && from.address.config === node.address.config,
	);
}
