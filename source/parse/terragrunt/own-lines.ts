import {type Entry, EntryKind, Level, levelOpenedBy} from '../../log/entry.ts';

/** The first line of a message of Terragrunt's own. */
export type OwnLine = {
	level: number;
	/** '' where it names no unit. */
	unit: string;
	text: string;
	/** Puts other text in the place of `text`, in the line's content. */
	rewrite(text: string): string;
};

// Before 0.67 it logged through logrus: one form for a file, and one for a terminal.
const inFile = /^(time=\S+ level=(\w+) (?:prefix=\S+ )?msg=)(.*?)( prefix=\[.*\] ?)?$/;
const onTerminal = /^((ERRO|WARN|INFO|DEBU)\[\d+\] )(.*?)( +prefix=\[.*\] ?)?$/;
/** Before 0.28 its lines had no level, and a unit's folder came before the time. */
const tagged = /^(\[terragrunt\] (?:\[[^\]]+\] )?[\d/]{10} [\d:]{8} )(.*)$/;
const taggedError =
	/^(?:Module .* has finished with an error|Dependency .* with an error|Encountered the|Hit multiple)/;
const unitField = /prefix=\[?([^\]\s]+)/;
/** Any program may log through logrus. */
const oldWording = new RegExp(
	[
		'^(?:Module|Dependency|The stack at|Cannot process module|Error running hook|Unable to determine underlying) ',
		'^(?:Hit multiple|Encountered the following) errors:$',
		String.raw`^\w+ invocation failed in |^\d+ errors? occurred:$|\.hcl:\d`,
	].join('|'),
);

export function ownLineOf(entry: Entry): OwnLine | undefined {
	if (entry.kind === EntryKind.foreign && entry.unit !== undefined)
		return {level: entry.level, unit: entry.unit, text: entry.content, rewrite: text => text};
	if (entry.kind !== EntryKind.text || entry.indent > 0 || !mayBeOld(entry)) return undefined;
	const {content} = entry;
	const [, tag, message = ''] = tagged.exec(content) ?? [];
	if (tag !== undefined) {
		const level = taggedError.test(message) ? Level.error : Level.info;
		return {level, unit: '', text: message, rewrite: other => tag + other};
	}
	const [, head, label = '', text = '', tail = ''] = inFile.exec(content) ?? onTerminal.exec(content) ?? [];
	if (head === undefined || !oldWording.test(text)) return undefined;
	const level = levelOpenedBy(label.charAt(0));
	return {level, unit: unitField.exec(head + tail)?.[1] ?? '', text, rewrite: other => head + other + tail};
}

function mayBeOld({bytes, start}: Entry): boolean {
	const mark = bytes.charAt(start + 'time'.length);
	return mark === '=' || mark === '[' || (mark === 'r' && bytes.charAt(start) === '[');
}
