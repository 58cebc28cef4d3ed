const opening = /^(?:Details:\n)?[ \t]*[[{]\n/gm;
const token = /"(?:[^"\\\n]|\\.)*"|[[\]{}]/g;
/** The members that say something to a person. The others are types, ids and links. */
const telling = /^(?:\w*(?:message|msg|description)|error|reason|code|field|detail)$/i;

/** Where the bracket that is open at `from` closes. */
function endOf(text: string, from: number): number | undefined {
	let depth = 0;
	token.lastIndex = from;
	for (let match = token.exec(text); match; match = token.exec(text)) {
		if (match[0].startsWith('"')) continue;
		depth += '[{'.includes(match[0]) ? 1 : -1;
		if (depth === 0) return token.lastIndex;
	}
	return undefined;
}

function wordsIn(json: string): string[] {
	const words = new Set<string>();
	try {
		// The console wraps long strings.
		JSON.parse(json.replaceAll('\n', ' '), (key, value: unknown) => {
			if (typeof value === 'string' && telling.test(key)) words.add(value.replace(/\s+/g, ' ').trim());
			return value;
		});
	} catch {
		return [];
	}
	return [...words];
}

/**
 * SDKs append the API's answer to an error as pretty-printed JSON, whose last lines are brackets. Where room is short,
 * its words stand for it, less those that `message` has said. JSON with no words is left as it is.
 */
export function withAppendixInBrief(message: string, detail: string): string {
	opening.lastIndex = 0;
	const start = opening.exec(detail);
	const bracket = opening.lastIndex - 2;
	const end = start && endOf(detail, bracket);
	const words = end ? wordsIn(detail.slice(bracket, end)) : [];
	if (!start || !end || words.length === 0) return detail;
	const [before, after] = [detail.slice(0, start.index), detail.slice(end).replace(/^\n?, /, ', ')];
	const said = `${message} ${before}`.replace(/\s+/g, ' ');
	const news = words.filter(each => !said.includes(each));
	return news.length > 0 ? `${before}${news.join(' · ')}${after}` : `${before.trimEnd()}${after}`.replace(/^, /, '');
}
