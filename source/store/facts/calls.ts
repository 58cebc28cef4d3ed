import type {Moment} from './moment.ts';

export type Plugin = {name: string; version: string | undefined; source: number};

type Call = Moment & {plugin: Plugin; answer: Moment | undefined; resourceType: string | undefined};

export type Rpc = Call & {name: string; hasFailed: boolean};

export type HttpRequest = Call & {
	method: string;
	url: string;
	operation: string | undefined;
	status: number | undefined;
	errorCode: string | undefined;
	/** The id of the RPC that made it. */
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
	readonly requests: HttpRequest[] = [];
}
