import type {Diagnostic, NodeError} from '../../store/facts/errors.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Walk} from '../../store/facts/walks.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {locationsOf} from '../graph/graphs.ts';
import {walkedGraph} from '../story/walked.ts';
import {type Failure, type Finding, firstLine, walkAt} from './finding.ts';
import {type Pairing, pairDiagnostics} from './pair-diagnostics.ts';
import {logsNoErrors, placeByBlock, withSilentFailures} from './silent-failures.ts';

/** Every error of a run, once, on the node that failed, with the cause that diagnostics add. */
export function failuresOf(trace: Trace, run: Run): Failure[] {
	const failures = withoutRepeats(run.errors.filter(({weight}) => weight === 'error')).map(error =>
		asFailure(trace, error),
	);
	const diagnostics = run.diagnostics.filter(({isError}) => isError);
	const locate = (node: Node) => locationsOf(trace, run).get(node.address.config);
	const fromConsole = diagnostics.filter(({origin}) => origin === 'console');
	const pairings = pairDiagnostics(fromConsole, failures, locate);
	for (const diagnostic of fromConsole) {
		const pairing = pairings.get(diagnostic);
		if (!pairing) failures.push(fromDiagnostic(trace, run, diagnostic));
		else if (!pairing.isFurther) join(trace, pairing, diagnostic);
		else
			failures.push({
				...fromDiagnostic(trace, run, diagnostic),
				node: pairing.failure.node,
				isCauseGuessed: pairing.isGuess,
			});
	}
	const fromProviders = diagnostics.filter(({origin}) => origin === 'provider');
	const providerPairings = pairDiagnostics(fromProviders, failures, locate);
	for (const [diagnostic, pairing] of providerPairings) if (!pairing.isFurther) join(trace, pairing, diagnostic);
	const unmatched = fromProviders.filter(diagnostic => !providerPairings.has(diagnostic));
	// With TF_LOG_PROVIDER alone, core logs nothing.
	const isCoreSilent = !Number.isFinite(run.level) || logsNoErrors(run);
	if (failures.length === 0 && isCoreSilent)
		failures.push(...unmatched.map(diagnostic => fromDiagnostic(trace, run, diagnostic)));
	const all = withSilentFailures(trace, run, failures).filter(
		failure => !(run.hasConsole && mayBeExpected(run, failure)),
	);
	if (isCoreSilent) placeByBlock(all);
	return all.sort((a, b) => a.line - b.line);
}

const failedCheck = /^(?:Invalid value for variable|[\w ]{1,40} (?:precondition|postcondition|assertion) failed)$/;

/** A test's `expect_failures` are logged like any error. Only the console, which leaves them out, tells them apart. */
export function mayBeExpected({command}: Run, {message, location}: Pick<Finding, 'message' | 'location'>): boolean {
	return command === 'test' && location === undefined && failedCheck.test(message);
}

/** Below trace level, an `(expand)` node repeats its instances' errors with nothing to mark the repeat. */
function withoutRepeats(errors: NodeError[]): NodeError[] {
	const seen = new Set<string>();
	return errors.filter(({node, message, walk}) => {
		if (!node) return true;
		const own = `${walk?.line} ${node.name} ${message}`;
		const family = `${walk?.line} ${node.address.config} (family) ${message}`;
		const isRepeat =
			seen.has(own) || (seen.has(family) && (node.address.role === 'expand' || node.name === node.address.config));
		seen.add(own).add(family);
		return !isRepeat;
	});
}

function asFailure(trace: Trace, {line, message, node, isInferred, walk}: NodeError): Failure {
	const head = firstLine(message);
	const isDisproved = isInferred && node && walk && hasVisitedDependent(trace, walk, node);
	const detail = message.slice(message.indexOf(head) + head.length).trim();
	return {
		line,
		message: head,
		detail,
		location: undefined,
		node: isDisproved ? undefined : node,
		isInferred,
		walk,
		evidence: [],
	};
}

/** Terraform never starts a node whose dependency failed. */
function hasVisitedDependent(trace: Trace, walk: Walk, node: Node): boolean {
	// In a validation walk, errors do not stop what follows.
	if (walk.kind === 'validate' || walk.skips.length === 0) return false;
	const started = startedIn(trace, walk);
	return (
		walkedGraph(trace, walk)
			?.dependents(node)
			.some(dependent => started.has(dependent)) ?? false
	);
}

/** A skipped instance can share its name with a helper that was visited. */
const startedIn = untilChanged((_, {visits, skips}: Walk) => {
	const started = new Set(visits.map(visit => visit.node));
	for (const {node} of skips) started.delete(node);
	return started;
});

function fromDiagnostic(trace: Trace, run: Run, diagnostic: Diagnostic): Failure {
	const {line, summary, detail, location, address, block} = diagnostic;
	const node = address ? trace.store.nodes.intern(address) : undefined;
	return {
		line,
		message: summary,
		detail,
		location,
		block,
		node,
		isInferred: false,
		walk: walkAt(run.walks, diagnostic),
		evidence: [],
	};
}

function join(trace: Trace, {failure, isGuess}: Pairing, {line, summary, detail, location, address}: Diagnostic): void {
	if (isGuess && !failure.detail) failure.isCauseGuessed = true;
	failure.evidence.push(line);
	failure.location ??= location;
	// In 0.12 and 0.13 the node's own error is the summary and the detail on one line.
	if (detail && failure.message.startsWith(`${summary}: `)) Object.assign(failure, {message: summary, detail});
	failure.detail ||= detail;
	if (address && !failure.node) failure.node = trace.store.nodes.intern(address);
}
