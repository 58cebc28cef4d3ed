import type {Failure} from '../../../query/verdict/failures/failure.ts';
import type {ErrorFinding} from '../../../query/verdict/findings/errors.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Node} from '../../../store/node.ts';
import {dim, indented, lineNote, linked, nameSpans, type Row, row} from '../../row.ts';
import {causeJson, causeRows} from '../causes.ts';
import {guarded, labels, messageOf, nodeRows, type Scene, type Telling, titled} from '../telling.ts';

export function tellError(finding: ErrorFinding, _: Run, given?: Node): Telling {
	const {explains, first, testRun} = finding;
	const own = explains.find(({node}) => given && node === given);
	const told = own ?? {...first, message: finding.message, detail: finding.detail};
	return {
		kind: 'error',
		label: labels.error,
		message: messageOf(told),
		detail: told.detail,
		place: told.place,
		rows: scene => [
			...(testRun ? [row(dim('in test run '), `"${testRun.name}"`, testRun.file && dim(` of ${testRun.file}`))] : []),
			...causeRows(own ?? first, !own && explains.length > 1, scene),
			...(own && !finding.isInferred ? [] : whereRows(finding, scene)),
		],
		json: ({trace, run, guard}) => ({
			testRun: testRun?.name,
			errors: explains.map(each => {
				const {message, detail} = guarded({message: messageOf(each), detail: each.detail}, guard);
				return {
					node: each.node,
					line: each.line,
					message,
					detail: detail || undefined,
					...causeJson(trace, run, each, guard),
				};
			}),
		}),
	};
}

/** With no limit on room, each node has its own words where they differ from the others'. */
function whereRows({nodes, explains, isInferred, message, detail}: ErrorFinding, scene: Scene): Row[] {
	const differs = (failure: Failure) => failure.message !== message || failure.detail !== detail;
	if (Number.isFinite(scene.most) || !explains.some(differs)) return titled('on:', nodeRows(nodes, scene, isInferred));
	return explains.flatMap(failure => {
		const {node, line} = failure;
		const words = guarded(failure, scene.guard);
		const texts = [words.message, ...(failure.detail === detail ? [] : words.detail.split('\n'))];
		return [
			linked({node, line}, dim('on '), node && nameSpans(node.name), lineNote(line)),
			...indented(texts.map(text => linked({line}, text))),
		];
	});
}
