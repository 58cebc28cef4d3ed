import type {Moment} from './moment.ts';

export type Plugin = {name: string; version: string | undefined; source: number};

type Call = Moment & {plugin: Plugin; answer: Moment | undefined; resourceType: string | undefined};

/** Its times are the plugin's own, since the relay of its lines can lag behind core's. */
export type Rpc = Call & {
	name: string;
	isDataSource: boolean;
	hasFailed: boolean;
	/** Set where only other records show it, as at debug level. `line` and `time` are then those of the first. */
	isImplied: boolean;
	/** The latest request, answer or diagnostic of it, or its end. */
	lastLine: number;
	lastTime: number;
};

export type HttpRequest = Call & {
	method: string;
	url: string;
	operation: string | undefined;
	status: number | undefined;
	errorCode: string | undefined;
	/** The RPC that made it, where its record has an id. */
	rpc: Rpc | undefined;
	rpcId: string | undefined;
	/** Tells otherwise equal requests apart. */
	bodyHash: number;
	/** Whether its answer was chosen by order alone, among several open requests. */
	isPairedByOrder: boolean;
	lastLine: number;
	answerLastLine: number;
};

/** What a run's plugins log of their work. */
export class CallFacts {
	readonly rpcs: Rpc[] = [];
	readonly impliedRpcs: Rpc[] = [];
	readonly requests: HttpRequest[] = [];
}

/** What is read of calls on demand. */
export type CallReaders = Record<never, never>;
