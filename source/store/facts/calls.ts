import type {ApiError} from '../../providers/answers.ts';
import type {Identity} from '../../providers/provider.ts';
import type {Moment} from './moment.ts';

export type Plugin = {name: string; version: string | undefined; source: number};

/** What RPCs of one kind have in common. There is one object for each kind, since a run can have a million RPCs. */
export type RpcKind = {plugin: Plugin; name: string; resourceType: string | undefined; isDataSource: boolean};

/** One call from Terraform to a plugin. Its times are the plugin's own, since the relay of its lines can lag. */
export class Rpc {
	readonly kind: RpcKind;
	readonly line: number;
	readonly time: number;
	/** Set where only other records show it, as at debug level. `line` and `time` are then those of the first. */
	readonly isImplied: boolean;
	/** The latest request, answer or diagnostic of it, or its end. */
	lastLine: number;
	lastTime: number;
	isServed = false;
	hasFailed = false;

	constructor(kind: RpcKind, {line, time}: Moment, isImplied: boolean) {
		this.kind = kind;
		this.line = this.lastLine = line;
		this.time = this.lastTime = time;
		this.isImplied = isImplied;
	}

	get plugin(): Plugin {
		return this.kind.plugin;
	}

	get name(): string {
		return this.kind.name;
	}

	get resourceType(): string | undefined {
		return this.kind.resourceType;
	}

	get isDataSource(): boolean {
		return this.kind.isDataSource;
	}

	/** The two protocols name it differently. */
	get isConfiguring(): boolean {
		return this.name === 'Configure' || this.name === 'ConfigureProvider';
	}

	get answer(): Moment | undefined {
		return this.isServed ? {line: this.lastLine, time: this.lastTime} : undefined;
	}
}

/**
 * How a request is logged: as a record with fields; as it went over the wire; with its answer behind `>` and `<`,
 * once both are over; in parts, a record each; or as a notice of one line, to which only a failure is ever added.
 */
export type HttpForm = 'fields' | 'wire' | 'arrows' | 'parts' | 'notice';

export type RequestKind = {plugin: Plugin; form: HttpForm; method: string; operation: string | undefined};

const noStatus = -1;

/** One attempt at a request: where it is, and a few small facts. Its times are the plugin's own where it gives them. */
export class HttpRequest {
	kind: RequestKind;
	readonly line: number;
	readonly time: number;
	/** A hash of its path and query. */
	readonly target: number;
	/** The RPC that made it, where its record has an id. */
	rpc: Rpc | undefined = undefined;
	lastLine: number;
	/** Zero until it is answered. */
	answerLine = 0;
	answerTime = 0;
	answerLastLine = 0;
	/** `status`, and `isPairedByOrder` in the lowest bit. Each field takes 8 MB in a million requests. */
	#statusAndPairing = noStatus << 1;

	constructor(kind: RequestKind, {line, time}: Moment, target: number) {
		this.kind = kind;
		this.line = this.lastLine = line;
		this.time = time;
		this.target = target;
	}

	/** Missing too where it failed on the network, and then `answer` is the line that says so. */
	get status(): number | undefined {
		const status = this.#statusAndPairing >> 1;
		return status === noStatus ? undefined : status;
	}

	set status(status: number | undefined) {
		this.#statusAndPairing = ((status ?? noStatus) << 1) | (this.#statusAndPairing & 1);
	}

	/** Whether its answer was chosen by order alone, among several open requests. */
	get isPairedByOrder(): boolean {
		return (this.#statusAndPairing & 1) === 1;
	}

	set isPairedByOrder(isPairedByOrder: boolean) {
		this.#statusAndPairing = (this.#statusAndPairing & ~1) | Number(isPairedByOrder);
	}

	get plugin(): Plugin {
		return this.kind.plugin;
	}

	get method(): string {
		return this.kind.method;
	}

	/** The API's own name for it, where the log gives one. */
	get operation(): string | undefined {
		return this.kind.operation;
	}

	get resourceType(): string | undefined {
		return this.rpc?.resourceType;
	}

	get answer(): Moment | undefined {
		return this.answerLine === 0 ? undefined : {line: this.answerLine, time: this.answerTime};
	}
}

export type IdentityNote = Moment & {plugin: Plugin; rpc: Rpc | undefined; identity: Identity};

/** What a run's plugins log of their work. Each list is in the order of its lines. */
export class CallFacts {
	readonly rpcs: Rpc[] = [];
	readonly impliedRpcs: Rpc[] = [];
	readonly requests: HttpRequest[] = [];
	readonly identityNotes: IdentityNote[] = [];
	/** Named at trace level. Its plugin is `backend-` and its type. */
	backend: {plugin: Plugin; line: number} | undefined;
}

/** A request or a response, as far as the log has it. */
export type HttpMessage = {
	/** `name: value` lines. */
	headers: string;
	body: string;
	/** Looks up any other field of its record. */
	field: (key: string) => string | undefined;
};

/** What is read of calls on demand. */
export type CallReaders = {
	readUrl(request: HttpRequest): string;
	readRequest(request: HttpRequest): HttpMessage;
	/** Empty where there is none. */
	readResponse(request: HttpRequest): HttpMessage;
	/** For a failure on the network, the message is the reason. */
	readApiError(request: HttpRequest): ApiError;
	readRpcId(rpc: Rpc): string | undefined;
	/** A plugin's record without its fields, unless it is only its SDK's bookkeeping or a part of a request. */
	readOwnWords(line: number): {words: string; rpcId: string | undefined} | undefined;
};
