import type {Diagnostic, NodeError, Run, Walk} from '../store/facts.ts';
import {groupBy} from '../store/groups.ts';
import type {Node} from '../store/node.ts';
import type {Trace} from '../store/trace.ts';
import {type Failure, walkAt} from './finding.ts';
import {walkedGraph} from './walked.ts';

const firstLine = (text: string) => text.split('\n', 1)[0]!.trim();

/** Every error of a run, once, on the node that failed, with the cause that diagnostics add. */
export function failuresOf(trace: Trace, run: Run): Failure[] {
	const failures = withoutRepeats(run.errors.filter(({weight}) => weight === 'error')).map(error => asFailure(trace, error));
	const diagnostics = run.diagnostics.filter(({isError}) => isError);
	const matcher = new Matcher(failures);
	for (const diagnostic of diagnostics.filter(({origin}) => origin === 'console')) {
		const failure = matcher.take(diagnostic);
		if (failure) join(trace, failure, diagnostic);
		else failures.push(fromDiagnostic(trace, run, diagnostic));
	}
	const fromProviders = diagnostics.filter(({origin}) => origin === 'provider');
	const providerMatcher = new Matcher(failures);
	const unmatched = fromProviders.filter(diagnostic => {
		const failure = providerMatcher.take(diagnostic);
		if (failure) join(trace, failure, diagnostic);
		return !failure;
	});
	// From 0.14 to 1.0 core logs no errors, and with TF_LOG_PROVIDER alone it logs nothing.
	const isCoreSilent = !Number.isFinite(run.level) || /^(?:0\.1[45]|1\.0)\./.test(run.version ?? '');
	if (failures.length === 0 && isCoreSilent) failures.push(...unmatched.map(diagnostic => fromDiagnostic(trace, run, diagnostic)));
	return withSilentFailures(trace, run, failures).sort((a, b) => a.line - b.line);
}

/** Below trace level, an `(expand)` node repeats its instances' errors with nothing to mark the repeat. */
function withoutRepeats(errors: NodeError[]): NodeError[] {
	const seen = new Set<string>();
	return errors.filter(({node, message, walk}) => {
		if (!node) return true;
		const own = `${walk?.line} ${node.name} ${message}`;
		const family = `${walk?.line} ${node.address.config} (family) ${message}`;
		const isRepeat = seen.has(own) || (seen.has(family) && (node.address.suffix.startsWith('expand') || node.name === node.address.config));
		seen.add(own).add(family);
		return !isRepeat;
	});
}

function asFailure(trace: Trace, {line, message, node, isInferred, walk}: NodeError): Failure {
	const head = firstLine(message);
	const isDisproved = isInferred && node && walk && hasVisitedDependent(trace, walk, node);
	const detail = message.slice(message.indexOf(head) + head.length).trim();
	return {line, message: head, detail, location: undefined, node: isDisproved ? undefined : node, isInferred, walk, evidence: []};
}

/** Terraform never starts a node whose dependency failed. */
function hasVisitedDependent(trace: Trace, walk: Walk, node: Node): boolean {
	const dependents = new Set(walkedGraph(trace, walk)?.dependents(node));
	// In a validation walk, errors do not stop what follows.
	return walk.kind !== 'validate' && walk.skips.length > 0 && walk.visits.some(visit => dependents.has(visit.node));
}

function fromDiagnostic(trace: Trace, run: Run, diagnostic: Diagnostic): Failure {
	const {line, summary, detail, location, address} = diagnostic;
	const node = address ? trace.store.nodes.intern(address) : undefined;
	return {line, message: summary, detail, location, node, isInferred: false, walk: walkAt(run.walks, diagnostic), evidence: []};
}

function join(trace: Trace, failure: Failure, {line, summary, detail, location, address}: Diagnostic): void {
	failure.evidence.push(line);
	failure.location ??= location;
	// In 0.12 and 0.13 the node's own error is the summary and the detail on one line.
	if (detail && failure.message.startsWith(`${summary}: `)) Object.assign(failure, {message: summary, detail});
	failure.detail ||= detail;
	if (address && !failure.node) failure.node = trace.store.nodes.intern(address);
}

/** Finds the failure that a diagnostic reports: by the address that it names, else by its summary. Each is given out once. */
class Matcher {
	readonly #byAddress: Map<string | undefined, Failure[]>;
	readonly #bySummary: Map<string, Failure[]>;
	readonly #all: Failure[];
	readonly #taken = new Set<Failure>();

	constructor(failures: readonly Failure[]) {
		this.#all = [...failures];
		this.#byAddress = groupBy(failures, ({node}) => node?.address.instance);
		this.#bySummary = groupBy(failures, ({message}) => message);
	}

	take({address, summary: whole, block}: Diagnostic): Failure | undefined {
		const summary = firstLine(whole);
		const named = address === undefined ? [] : (this.#byAddress.get(address) ?? []);
		const overlaps = ({message}: Failure) => message !== '' && (message.includes(summary) || summary.includes(message));
		const alike = () => this.#bySummary.get(summary) ?? this.#all.slice(0, 2000).filter(overlaps);
		const isFree = (failure: Failure) => !this.#taken.has(failure);
		const fitsBlock = ({node}: Failure) => !node || (block !== undefined && node.address.config.includes(block));
		const isOtherNode = ({node}: Failure) =>
			address !== undefined && node !== undefined && node.address.instance !== node.address.config && node.address.instance !== address;
		const failure =
			named.find(candidate => isFree(candidate) && overlaps(candidate)) ??
			alike().find(candidate => isFree(candidate) && fitsBlock(candidate) && !isOtherNode(candidate)) ??
			alike().find(candidate => isFree(candidate) && address === undefined);
		if (failure) this.#taken.add(failure);
		return failure;
	}
}

/** A walk that skipped nodes had a failure, even where no line reports one. The graph and the hints show where. */
function withSilentFailures(trace: Trace, run: Run, failures: Failure[]): Failure[] {
	const walk = run.walks.findLast(({skips}) => skips.length > 0);
	if (!walk || run.stop || failures.some(({node}) => node)) return failures;
	const hints = run.errors.filter(error => error.weight === 'hint' && error.walk === walk);
	const instanceHints = hints.filter(({node}) => !node!.address.suffix.startsWith('expand'));
	const hinted = [...groupBy(instanceHints.length > 0 ? instanceHints : hints, ({node}) => node).values()].map(([hint]) => hint!);
	const suspects = hinted.length > 0 ? hinted.map(({node}) => node!) : suspectsIn(trace, walk);
	const [only] = suspects.length === 1 ? suspects : [];
	if (failures.length > 0) {
		for (const failure of failures) if (only && failure.walk === walk) Object.assign(failure, {node: only, isInferred: true});
		return failures;
	}
	const base = {
		detail: 'The log holds no error text; Terraform printed it on the console.',
		location: undefined,
		isInferred: true,
		walk,
		evidence: [],
	};
	if (hinted.length > 0) return hinted.map(({node, line, message}) => ({...base, node, line, message: firstLine(message) || 'failed'}));
	const among = suspects.length > 1 && suspects.length <= 5 ? `: at least one of ${suspects.map(node => node.name).join(', ')}` : '';
	return [
		{
			...base,
			node: only,
			line: walk.skips[0]!.line,
			message: only ? 'failed, since what follows it was skipped' : `something failed${among}`,
		},
	];
}

/** Visited nodes that every dependent was skipped after, and that a first skipped node waits for. */
function suspectsIn(trace: Trace, walk: Walk): Node[] {
	const graph = walkedGraph(trace, walk);
	if (!graph) return [];
	const skipped = new Set(walk.skips.map(({node}) => node));
	const firsts = [...skipped].map(graph.dependencies).filter(dependencies => !dependencies.some(node => skipped.has(node)));
	return [...new Set(firsts.flat())].filter(node => graph.dependents(node).every(dependent => skipped.has(dependent)));
}
