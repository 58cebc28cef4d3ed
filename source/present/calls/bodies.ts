import {applyEdits, format} from 'jsonc-parser';
import xmlFormatter from 'xml-formatter';
import type {HttpRequest} from '../../store/facts/calls.ts';
import type {Trace} from '../../store/trace.ts';
import type {Guard} from '../guard.ts';

// Its types describe an ES module, but the package is CommonJS and exports the function itself.
const formatXml = xmlFormatter as unknown as typeof xmlFormatter.default;
const longestIndented = 2 ** 18;

/** One side of a request, masked whole and as it was sent, knowing the secrets of the lines around it. */
export function safeMessage(trace: Trace, request: HttpRequest, side: 'request' | 'response', guard: Guard) {
	const {blocks} = trace.text;
	guard.gather(trace, blocks.blockOf(request.line), blocks.blockOf(request.lastLine));
	if (request.answer) guard.gather(trace, blocks.blockOf(request.answerLine), blocks.blockOf(request.answerLastLine));
	const {headers, body} = side === 'request' ? trace.readRequest(request) : trace.readResponse(request);
	return {headers: guard.text(headers), body: guard.text(body)};
}

/** SDKs cut long bodies short, and both formatters bear with that. What they cannot read stays as it is. */
export function indentedBody(body: string): string {
	const text = body.trim();
	if (text.length > longestIndented) return text;
	if (/^(?:\{|\[\s*[{["\d])/.test(text))
		return applyEdits(text, format(text, undefined, {insertSpaces: true, tabSize: 2, eol: '\n'}));
	if (text.startsWith('<'))
		return formatXml(text, {indentation: '  ', lineSeparator: '\n', collapseContent: true, throwOnFailure: false});
	// A form has a pair to a line.
	return /^[\w.%-]+=\S*&\S+$/.test(text) ? text.replaceAll('&', '\n&') : text;
}
