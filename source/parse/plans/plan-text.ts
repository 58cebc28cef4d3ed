import type {Entry} from '../../log/entry.ts';
import type {ReasonKind, ReplaceOrder, Shown, ShownAttribute} from '../../store/facts/plans.ts';
import {detached} from '../../store/node.ts';
import {fromOldId, isNodeName} from '../../terraform/address.ts';
import type {Context} from '../context.ts';
import {quotedStrings} from '../go-text.ts';
import {withheld} from '../sharing.ts';
import {addAttribute, type Verb} from './actions.ts';
import {DiffBody} from './diff-body.ts';
import {oldAttributeIn, oldAttributeText} from './old-diffs.ts';
import {addReason} from './reason-rules.ts';

const opening = /^(?:Terraform|OpenTofu) (?:will perform|planned) the following actions(?:, but then [a-z ]+)?:$/;
const heading =
	/^# (.{1,4096}?)(?: \(deposed object ([\da-f]{8})\))? ((?:will|must|is tainted,|has) [^"]+|has moved to .+)$/;
const remark = /^# \((.*)\)$/;
const blockStart = /^(\S{1,3} )?(?:resource|data) "[\w-]+" "[^"]+" \{$/;
const oldHeading = /^([-+~]|<=|-\/\+) (\S+\.\S+)((?: \((?:tainted|deposed|new resource required)\))*)$/;

/** What follows the address in a heading. Without a verb, it tells of a change made outside Terraform. */
const headings: [words: RegExp, verb: Verb | undefined, reason?: ReasonKind][] = [
	[/^will be created$/, {action: 'create'}],
	[/^will be updated in-place$/, {action: 'update'}],
	[/^will be destroyed$/, {action: 'delete'}],
	[/^will be read during apply$/, {action: 'read'}],
	[/^must be replaced$/, {action: 'replace'}],
	[
		/^(?:must|will) be replaced,? (?:but the existing|- older instance) [a-z .=()]+$/,
		{action: 'replace', order: 'keeps old'},
	],
	[/^is tainted, so (?:it )?must be replaced$/, {action: 'replace'}, 'tainted'],
	[/^will be replaced, as requested$/, {action: 'replace'}, 'requested'],
	[/^will be replaced due to changes in replace_triggered_by$/, {action: 'replace'}, 'triggered'],
	[/^will (?:no longer be managed by|be removed from) [A-Za-z, ]+ not be destroyed$/, {action: 'forget'}],
	[/^will be imported$|^has moved to /, {action: 'none'}],
	[/^has (?:been )?changed$/, undefined, 'drift'],
	[/^has been deleted$/, undefined, 'deleted outside'],
];

/** The remarks under a heading. They hold addresses and keys, but no values. */
const remarks: [RegExp, ReasonKind][] = [
	[/^config refers to values not yet known$/, 'unknown arguments'],
	[/^depends on a resource or a module with changes pending$/, 'dependency changes'],
	[/^config will be reloaded to verify a check block$/, 'check'],
	[/^because module\.\S.* is not in configuration$/, 'module removed'],
	[/^because \S.* (?:which )?is not in configuration$/, 'block removed'],
	[/^because (?:index \[\d+\] is out of range for count|key \[.*\] is not in for_each map)$/, 'key removed'],
	[/^because resource (?:uses|does not use) (?:count|for_each|count or for_each)$/, 'key removed'],
];

const orders: Record<string, ReplaceOrder> = {'-/+': 'delete first', '+/-': 'create first'};
const verbsByMark: Record<string, Verb> = {
	'+': {action: 'create'},
	'-': {action: 'delete'},
	'~': {action: 'update'},
	'<=': {action: 'read'},
	'-/+': {action: 'replace'},
	'+/-': {action: 'replace'},
};

type Subject = {
	address: string;
	line: number;
	deposed: string | undefined;
	shown?: Shown;
	/** Set where the heading tells of a change made outside Terraform. */
	drifted?: string[];
};

/** Every attribute of an object that comes or goes differs, so their names tell nothing. */
function addIfEdited({action, attributes}: Shown, attribute: ShownAttribute): void {
	if (action === 'update' || action === 'replace') addAttribute(attributes, attribute);
}

/** Reads the plan that Terraform prints: its headings, and the names of the attributes under them. */
export class PlanText {
	readonly #context: Context;
	/** What the latest heading is about, until its block starts. */
	#subject: Subject | undefined;
	#body: DiffBody | undefined;
	/** Set from a plan's opening line to the first line that is not in the form of Terraform 0.11. */
	#mayBeOld = false;

	constructor(context: Context) {
		this.#context = context;
	}

	get isOpen(): boolean {
		return this.#body !== undefined || this.#subject !== undefined || this.#mayBeOld;
	}

	/** Takes each line of console text, without its indentation and colours. Returns whether it is part of a plan. */
	line(entry: Entry, text: string): boolean {
		if (text === '') return false;
		const fitToShare = this.#read(entry, text);
		if (fitToShare) this.#context.share?.line(entry, fitToShare);
		return fitToShare !== undefined;
	}

	/** Returns the line without its values, or undefined if it is no part of a plan. */
	#read({line, indent}: Entry, text: string): string | undefined {
		const inBody = this.#body?.line(text, indent);
		if (inBody !== undefined) return inBody;
		this.#body = undefined;
		if (opening.test(text)) return this.#open(text);
		if (text.startsWith('# ')) return this.#onHeading(text, line) ?? this.#onRemark(text, line);
		const subject = this.#subject;
		this.#subject = undefined;
		const start = subject && blockStart.exec(text);
		if (!subject || !start) return this.#mayBeOld ? this.#onOldLine(text, line) : undefined;
		this.#openBody(subject, start[1] ?? '', indent);
		return text;
	}

	#openBody({address, line, deposed, shown: headed, drifted}: Subject, lead: string, indent: number): void {
		const mark = lead.trim();
		const verb = drifted ? undefined : verbsByMark[mark];
		// A heading in words that are new to us still leaves the block's own mark.
		const shown = headed ?? (verb && this.#show(address, line, verb, deposed));
		if (shown?.action === 'replace') shown.order ??= orders[mark];
		this.#body = new DiffBody(indent + lead.length, attribute => {
			if (shown) addIfEdited(shown, attribute);
			else if (drifted && !drifted.includes(attribute.name)) drifted.push(attribute.name);
		});
	}

	#open(text: string): string {
		this.#context.run.plan.shown = [];
		this.#mayBeOld = true;
		return text;
	}

	#show(address: string, line: number, verb: Verb, deposed?: string): Shown {
		const {plan} = this.#context.run;
		const shown = {line, node: this.#context.store.nodes.intern(address), ...verb, deposed, attributes: []};
		plan.shown.push(shown);
		return shown;
	}

	#onHeading(text: string, line: number): string | undefined {
		const [, named = '', deposed, words = ''] = heading.exec(text) ?? [];
		const movedTo = /^has moved to (.+)/.exec(words)?.[1];
		const address = movedTo ?? named;
		if (!isNodeName(named) || !isNodeName(address)) return undefined;
		const form = headings.find(([pattern]) => pattern.test(words));
		const [, verb, kind] = form ?? [];
		const {store, run} = this.#context;
		const shown = verb && this.#show(address, line, verb, deposed);
		const drifted = words.startsWith('has ') && !shown ? [] : undefined;
		if (kind) addReason(this.#context, address, {kind, line, attributes: kind === 'drift' ? drifted : undefined});
		if (shown && movedTo) shown.movedFrom = store.nodes.intern(named);
		else if (shown?.action === 'none' && !run.plan.imports.has(shown.node))
			run.plan.imports.set(shown.node, {line, id: undefined});
		this.#subject = {address, line, deposed, shown, drifted};
		this.#mayBeOld = false;
		return form ? text : `${text.slice(0, -words.length)}${drifted ? 'has' : 'will'} ${withheld}`;
	}

	#onRemark(text: string, line: number): string | undefined {
		const words = remark.exec(text)?.[1];
		if (!this.#subject || words === undefined) return undefined;
		const {address, shown} = this.#subject;
		const {store, run, share} = this.#context;
		const kind = remarks.find(([pattern]) => pattern.test(words))?.[1];
		const movedFrom = /^moved from (.+)/.exec(words)?.[1];
		const [importId] = words.startsWith('imported from "') ? quotedStrings(words) : [];
		if (kind) addReason(this.#context, address, {kind, line});
		if (shown && movedFrom) shown.movedFrom = store.nodes.intern(movedFrom);
		if (!shown || importId === undefined) return kind || movedFrom ? text : `# (${withheld})`;
		run.plan.imports.set(shown.node, {line, id: detached(importId)});
		return `# (imported from "${share?.standIn(importId)}")`;
	}

	#onOldLine(text: string, line: number): string | undefined {
		const [, mark = '', id = '', remarks = ''] = oldHeading.exec(text) ?? [];
		const verb = verbsByMark[mark];
		if (verb) {
			this.#show(fromOldId(id), line, verb);
			if (remarks.includes('tainted')) addReason(this.#context, fromOldId(id), {kind: 'tainted', line});
			return text;
		}
		const attribute = oldAttributeIn(text);
		if (!attribute) {
			this.#mayBeOld = /^[\w-]+\S*: +["<]/.test(text);
			return this.#mayBeOld ? `attribute: "${withheld}"` : undefined;
		}
		const shown = this.#context.run.plan.shown.at(-1);
		if (shown) addIfEdited(shown, attribute);
		return oldAttributeText(attribute);
	}
}
