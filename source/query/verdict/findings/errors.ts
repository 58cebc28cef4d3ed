import {groupBy} from '../../../store/groups.ts';
import {type Failure, type Finding, nodesOf} from '../finding.ts';

const requestId = /\b[\da-f]{8}-[\da-f-]{27}\b|\b[\da-f]{16,}\b|\b(?:request ?id|host ?id): [\w+/=-]+/gi;

/** Failures with one cause are one finding. Instances of a resource may differ in their keys and in numbers. */
export function errorFindings(failures: readonly Failure[]): Finding[] {
	const causeOf = ({node, message, detail, location}: Failure) => {
		const text = `${message}\n${detail}`.replace(requestId, '');
		if (!node || node.address.instance === node.address.config)
			return `${location}\n${node ? text.replaceAll(node.address.instance, '') : text}`;
		const keys = node.address.instance.match(/(?<=\[")[^"]+/g) ?? [];
		return `${node.address.config}\n${keys.reduce((rest, key) => rest.replaceAll(key, ''), text).replace(/(?<!status(?:Code:)? \d*)\d+/gi, '')}`;
	};
	return Array.from(groupBy(failures, causeOf).values(), group => {
		const {message, detail, location, line, walk, evidence} = group[0]!;
		const isInferred = group[0]!.isInferred || group.some(({isCauseGuessed}) => isCauseGuessed);
		return {
			kind: 'error',
			message,
			detail,
			location,
			line,
			nodes: nodesOf(group),
			build: walk?.build,
			evidence,
			isInferred,
		};
	});
}
