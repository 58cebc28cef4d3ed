import {Bytes} from '../../log/bytes.ts';
import type {Entry} from '../../log/entry.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {StageKind, Visit} from '../../store/facts/walks.ts';
import type {Context} from '../context.ts';
import type {Rules} from '../rules.ts';
import {NameSpan} from './name-span.ts';
import type {OpenVisits} from './open-visits.ts';

/** Narrows the rest of a line to its address. */
type AddressIn = (rest: NameSpan) => NameSpan;

const whole: AddressIn = rest => rest;
const quoted: AddressIn = rest => rest.select(rest.bytes, rest.start, rest.end - 1).unquote();

function before(text: string): AddressIn {
	const words = Bytes.of(text);
	return rest => rest.before(words);
}

function after(text: string): AddressIn {
	const words = Bytes.of(text);
	return rest => rest.after(words);
}

/** Core does not log that a visit got its parallelism slot. It writes one of these soon after. */
const slotLines: Record<string, AddressIn> = {
	'readResourceInstanceState: reading state for ': whole,
	'ReadResourceInstanceState: reading state for ': whole,
	'EvalReadState: reading state for ': whole,
	'Resolving provider key for ': whole,
	'readDataSource: Re-validating config for ': whole,
	'ephemeralResourceOpen: opening ': whole,
	'readDiff: Read ': after(' change from plan for '),
	'EvalReadDiff: Read ': after(' change from plan for '),
	'Validating config for "': quoted,
	'applyProvisioners: provisioning ': before(' with "'),
};

/** The same for a deposed object. They end in `ADDRESS deposed object KEY`. */
const deposedSlotLines = [
	'readResourceInstanceStateDeposed: reading state for ',
	'ReadResourceInstanceStateDeposed: reading state for ',
	'EvalReadStateDeposed: reading state for ',
];
const deposedAddress = before(' deposed object ');

/** The last lines that name an instance before core calls its provider. */
const stageLines: Record<string, [StageKind, AddressIn]> = {
	'upgradeResourceState: schema version of ': ['upgrade', before(' is still ')],
	'transformResourceState: schema version of ': ['upgrade', before(' is still ')],
	'NodeAbstractResourceInstance.refresh for ': ['refresh', whole],
	'Re-validating config for "': ['plan', quoted],
	'readDataSource: ': ['read', before(' configuration is complete, ')],
};

/** The first lines that name it after the call. Terraform up to 1.14.0 misspells the word. */
const resultLines = [
	'NodeAbstractResourceInstance.writeResourceInstanceState to ',
	'NodeAbstractResouceInstance.writeResourceInstanceState to ',
];
const resultAddress = after(' for ');

/** Reads when an instance got its slot, and the stages in which it calls its provider. */
export class WorkParser {
	readonly #context: Context;
	readonly #open: OpenVisits;
	readonly #span = new NameSpan();

	constructor(context: Context, open: OpenVisits) {
		this.#context = context;
		this.#open = open;
	}

	rules(): Rules {
		const rules: Rules = {};
		const add = (prefix: string, take: (rest: NameSpan, entry: Entry) => void) => {
			rules[prefix] = (entry, rest) => take(this.#span.select(entry.bytes, rest, entry.end), entry);
		};
		for (const [prefix, addressIn] of Object.entries(slotLines))
			add(prefix, (rest, entry) => this.noteSlot(this.#open.of(addressIn(rest))[0], entry));
		for (const prefix of deposedSlotLines) add(prefix, (rest, entry) => this.#onDeposedSlot(rest, entry));
		for (const [prefix, [kind, addressIn]] of Object.entries(stageLines))
			add(prefix, (rest, entry) => this.#startStage(this.#busiest(addressIn(rest)), kind, entry));
		for (const prefix of resultLines) add(prefix, (rest, entry) => this.#onResult(resultAddress(rest), entry));
		return rules;
	}

	noteSlot(visit: Visit | undefined, entry: Entry): void {
		if (!visit) return;
		visit.work ??= this.#context.momentOf(entry);
		this.#sight(visit, entry.line);
	}

	/** Returns whether the instance has a visit. */
	noteApply(address: string, entry: Entry): boolean {
		const visit = this.#busiest(this.#span.hold(address));
		this.noteSlot(visit, entry);
		this.#startStage(visit, 'apply', entry);
		return visit !== undefined;
	}

	noteProgress(address: string, line: number): void {
		const visit = this.#busiest(this.#span.hold(address));
		if (visit) this.#sight(visit, line);
	}

	/** Most lines do not tell an instance from its deposed objects. The one that was last heard of is taken. */
	#busiest(address: NameSpan): Visit | undefined {
		const visits = this.#open.of(address);
		if (visits.length < 2) return visits[0];
		const working = visits.filter(visit => visit.work);
		return working.sort((a, b) => b.lastLine - a.lastLine)[0] ?? visits[0];
	}

	#onDeposedSlot(rest: NameSpan, entry: Entry): void {
		const key = rest.text.replace(/.* /, '');
		const visits = this.#open.of(deposedAddress(rest));
		const visit = visits.find(({node}) => node.address.role === 'deposed' && node.name.includes(key));
		this.noteSlot(visit, entry);
	}

	#startStage(visit: Visit | undefined, kind: StageKind, entry: Entry): void {
		if (!visit) return;
		const {line, time} = this.#context.momentOf(entry);
		endStage(visit, {line, time});
		visit.stages = visit.stages.toSpliced(visit.stages.length, 0, {kind, line, time, endLine: 0, endTime: time});
		this.#sight(visit, line);
	}

	#onResult(address: NameSpan, entry: Entry): void {
		const visit = this.#busiest(address);
		if (!visit) return;
		// A data source that is put off until the apply calls nothing, and writes no other line.
		if (visit.stages.length === 0) visit.work ??= this.#context.momentOf(entry);
		else endStage(visit, this.#context.momentOf(entry));
	}

	/** What a node logs after a stop is the stop's doing, not what it was stuck on. */
	#sight(visit: Visit, line: number): void {
		if (!this.#context.run.stop) visit.lastLine = line;
	}
}

export function endStage({stages}: Visit, {line, time}: Moment): void {
	const stage = stages.at(-1);
	if (stage?.endLine !== 0) return;
	stage.endLine = line;
	stage.endTime = time;
}
