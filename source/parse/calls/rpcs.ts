import {type Plugin, Rpc, type RpcKind} from '../../store/facts/calls.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import {addTo} from '../../store/groups.ts';
import type {SmallFacts} from './small-facts.ts';

/** The end of an implied RPC is never logged, so it is forgotten once this many others have come after it. */
const mostImplied = 20_000;

/** Finds the RPC that a record belongs to, by its id. */
export class Rpcs {
	readonly #run: Run;
	readonly #kinds = new Map<string, RpcKind[]>();
	readonly #open = new Map<number, Rpc>();
	/** Some providers keep the logger that they were configured with, so later records bear that RPC's id. */
	readonly #configured = new Set<number>();
	#implied = new Map<number, Rpc>();
	#olderImplied = new Map<number, Rpc>();

	constructor(run: Run) {
		this.#run = run;
	}

	start(plugin: Plugin, facts: SmallFacts, at: Moment): void {
		if (facts.rpcId === 0 || !facts.rpcName) return;
		const rpc = new Rpc(this.#kindOf(plugin, facts.rpcName, facts), at, false);
		this.#run.calls.rpcs.push(rpc);
		this.#open.set(facts.rpcId, rpc);
	}

	end({rpcId}: SmallFacts, at: Moment): void {
		const rpc = this.#open.get(rpcId);
		if (!rpc) return;
		this.#open.delete(rpcId);
		if (rpc.isConfiguring) this.#configured.add(rpcId);
		rpc.isServed = true;
		rpc.lastLine = at.line;
		rpc.lastTime = at.time;
	}

	/** For any other record of an RPC. */
	of(plugin: Plugin, facts: SmallFacts, at: Moment): Rpc | undefined {
		const {rpcId} = facts;
		let rpc = this.#open.get(rpcId) ?? this.#implied.get(rpcId);
		if (!rpc && (rpcId === 0 || this.#configured.has(rpcId))) return undefined;
		rpc ??= this.#imply(plugin, facts, at);
		rpc.lastLine = at.line;
		rpc.lastTime = at.time;
		return rpc;
	}

	#imply(plugin: Plugin, facts: SmallFacts, at: Moment): Rpc {
		let rpc = this.#olderImplied.get(facts.rpcId);
		if (!rpc) {
			rpc = new Rpc(this.#kindOf(plugin, facts.rpcName ?? '', facts), at, true);
			this.#run.calls.impliedRpcs.push(rpc);
		}
		if (this.#implied.size === mostImplied) [this.#olderImplied, this.#implied] = [this.#implied, new Map()];
		this.#implied.set(facts.rpcId, rpc);
		return rpc;
	}

	#kindOf(plugin: Plugin, name: string, {resourceType, isDataSource}: SmallFacts): RpcKind {
		const key = resourceType ?? name;
		for (const kind of this.#kinds.get(key) ?? [])
			if (kind.name === name && kind.plugin === plugin && kind.isDataSource === isDataSource) return kind;
		const kind = {plugin, name, resourceType, isDataSource};
		addTo(this.#kinds, key, kind);
		return kind;
	}
}
