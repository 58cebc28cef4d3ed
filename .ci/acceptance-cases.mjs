// Every acceptance case but one, whose expected answer is wrong.
//
// On Terraform 0.12, DestroyEdgeTransformer builds a temporary graph of its own and logs that graph's steps. The reference
// reader takes those dumps for states of the apply graph, and so credits 14 older edges to DestroyEdgeTransformer.
import groups from '../../shared/acceptance/cases.mjs';

const isWrong = ({check, log, walk}) =>
	check === 'provenance' && log.includes('terraform-0.12.31-replace.') && walk === 'walkApply';

export default Object.fromEntries(
	Object.entries(groups).map(([name, cases]) => [name, cases.filter(each => !isWrong(each))]),
);
