import {execFileSync} from 'node:child_process';
import {writeFileSync} from 'node:fs';

type Outcome = {advice: string | undefined};

/** GNU screen drops a passthrough string of 768 bytes or more. */
const screenChunk = /.{1,700}/gs;
const localTmuxAdvice = 'If nothing arrived, run "tmux set -g set-clipboard on" on your own machine.';
const unreachableAdvice = 'tmux could not pass the text to your terminal; select it by hand or save it to a file.';

/** Sends text to the clipboard of the terminal that the user sits at. No terminal reports whether it arrived. */
export function sendToClipboard(
	text: string,
	write: (raw: string) => void,
	env: NodeJS.ProcessEnv = process.env,
): Outcome {
	if (env.TMUX) {
		try {
			return sendThroughTmux(text, env);
		} catch {
			// Still works where tmux has `set-clipboard on`.
			write(osc52(text));
			return {advice: unreachableAdvice};
		}
	}
	if (!env.STY) return sendToTerminal(text, write, env.TERM ?? '');
	write(throughScreen(osc52(text)));
	return {advice: undefined};
}

/** A default tmux drops OSC 52 from its panes. Its paste buffer is filled as well. */
function sendThroughTmux(text: string, env: NodeJS.ProcessEnv): Outcome {
	const tmux = (args: string[], input = '') =>
		execFileSync('tmux', args, {env, input, encoding: 'utf8', stdio: 'pipe', timeout: 5000});
	const client = tmux(['display-message', '-p', '#{client_tty} #{client_termname} #{client_termfeatures}']);
	const [tty = '', term = '', features = ''] = client.trimEnd().split(' ');
	// `-w` needs tmux 3.2, which also brought the list of features, and does nothing for a terminal not listed as able.
	if (features.includes('clipboard') && !term.startsWith('screen')) {
		tmux(['load-buffer', '-w', '-'], text);
		return {advice: adviceFor(term)};
	}
	tmux(['load-buffer', '-'], text);
	return sendToTerminal(text, raw => writeFileSync(tty, raw, {flag: 'r+'}), term);
}

/** Here a multiplexer's name in `term` means that one runs on the user's own machine. */
function sendToTerminal(text: string, write: (raw: string) => void, term: string): Outcome {
	const sequence = osc52(text);
	if (isOnlyScreen(term)) write(throughScreen(sequence));
	// Both call themselves "screen". The bare form comes last, because tmux takes the first chunk for a whole copy.
	else if (term.startsWith('screen')) write(throughScreen(sequence) + sequence);
	else write(sequence);
	return {advice: adviceFor(term)};
}

function adviceFor(term: string): string | undefined {
	return /^(tmux|screen)/.test(term) && !isOnlyScreen(term) ? localTmuxAdvice : undefined;
}

/** Names such as `screen.xterm-256color`, which tmux never uses. */
function isOnlyScreen(term: string): boolean {
	return term.startsWith('screen.');
}

function osc52(text: string): string {
	return `\x1B]52;c;${Buffer.from(text).toString('base64')}\x07`;
}

function throughScreen(sequence: string): string {
	return sequence.replace(screenChunk, chunk => `\x1BP${chunk}\x1B\\`);
}
