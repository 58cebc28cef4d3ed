import {anyEnvelope} from '../../log/envelope/envelope.ts';
import {relayLogger} from '../../log/envelope/logger.ts';
import {consoleLineOf} from '../console/console-line.ts';
import {opensDiagnostic} from '../console/diagnostics.ts';
import {reportOf} from '../console/progress.ts';
import {findStatus} from '../console/status-lines.ts';

/** A copy for other people has none of the long lines, so this mark shows that its original was wrapped. */
export const withheldAsWrapped = '[withheld: wrapped]';

/** Core's records below a warning have a second line only after a colon. A plugin's may have any number. */
const quietRecord = /[\dZ] \[(?:TRACE|DEBUG|INFO)\] |\{"@level"/;
const relayedRecord = new RegExp(String.raw`\] +(?:${relayLogger})`);
const narrowest = 50;
const widest = 320;
const fewestBreaks = 2;

function isConsoleText(line: string): boolean {
	const {text, isBoxed} = consoleLineOf(line, 0, false);
	return isBoxed || /^[╷╵]/.test(text) || opensDiagnostic(text) || Boolean(findStatus(text) ?? reportOf(text));
}

/** A terminal breaks a line at its last column, and PowerShell after the last space that fits. */
function looksBroken(line: string, next: string, width: number): boolean {
	const [word = ''] = next.trimStart().split(' ', 1);
	const isFull = line.length + word.length >= width && !line.trimEnd().endsWith(':');
	if (!isFull || word === '' || next.startsWith('  ')) return false;
	return anyEnvelope.test(line) && !relayedRecord.test(line) && !anyEnvelope.test(next) && !isConsoleText(next);
}

/**
 * The index of the first line that was hard-wrapped, if these lines show that: none is longer than some width,
 * and several records that reach it run on into a line of their own.
 */
export function firstWrappedLine(text: string): number | undefined {
	const lines = text.split(/\r*\n/);
	const marked = text.includes(withheldAsWrapped) ? lines.findIndex(line => line.endsWith(withheldAsWrapped)) : -1;
	if (marked !== -1) return marked;
	const width = lines.reduce((longest, line) => Math.max(longest, line.length), 0);
	if (width < narrowest || width > widest) return undefined;
	const broken = lines.flatMap((line, index) => (looksBroken(line, lines[index + 1] ?? '', width) ? [index] : []));
	const isSure = broken.length >= fewestBreaks && broken.some(index => quietRecord.test(lines[index] ?? ''));
	return isSure ? broken[0] : undefined;
}
