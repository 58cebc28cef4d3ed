import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {type AddressInfo, createServer} from 'node:net';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {quote} from 'shell-quote';
import {lacks, pathOf, until} from './tmux.ts';

export type SshServer = Awaited<ReturnType<typeof startSshServer>>;

const loopback = '127.0.0.1';
const isRoot = process.getuid?.() === 0;

/** Whether to skip the tests over SSH. Never in CI. */
export function lacksSsh(): boolean {
	if (isRoot || process.env.CI === 'true') return lacks('tmux', 'ps', 'sshd', 'ssh', 'ssh-keygen');
	console.warn('Skipping tests that need root to start sshd.');
	return true;
}

/** Starts an sshd on loopback that knows one throw-away key and reads none of the machine's settings. */
export async function startSshServer() {
	const folder = mkdtempSync(join(tmpdir(), 'tftrace-ssh-'));
	const file = (name: string) => join(folder, name);
	for (const key of ['host', 'client']) execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file(key)]);
	const port = await freePort();
	const settings = [
		`ListenAddress ${loopback}:${port}`,
		`HostKey ${file('host')}`,
		`AuthorizedKeysFile ${file('client.pub')}`,
		`PidFile ${file('pid')}`,
		`SetEnv HOME=${folder} LC_ALL=C.UTF-8`,
		'AuthenticationMethods publickey',
		'DisableForwarding yes',
		'PermitUserRC no',
		'StrictModes no',
		'UsePAM no',
	];
	writeFileSync(file('config'), `${settings.join('\n')}\n`);
	// Debian makes this folder only when it starts its own sshd.
	if (isRoot) mkdirSync('/run/sshd', {recursive: true, mode: 0o755});
	const sshd = spawn(pathOf('sshd') || 'sshd', ['-D', '-e', '-f', file('config')], {
		stdio: ['ignore', 'ignore', 'pipe'],
	});
	let output = '';
	sshd.stderr.on('data', chunk => {
		output += chunk;
	});
	await once(sshd, 'spawn');
	await until(
		() => existsSync(file('pid')),
		() => `sshd did not start: ${output}`,
	);

	const options = [
		'IdentitiesOnly=yes',
		'IdentityAgent=none',
		'BatchMode=yes',
		'LogLevel=ERROR',
		'StrictHostKeyChecking=accept-new',
	];
	const client = ['ssh', '-tt', '-F', '/dev/null', '-i', file('client'), `-oUserKnownHostsFile=${file('known-hosts')}`];
	return {
		port,
		/** The shell command that runs `remote` on the server, in a terminal. */
		command: (remote: string) =>
			quote([...client, ...options.map(option => `-o${option}`), '-p', String(port), loopback, remote]),
		stop() {
			sshd.kill();
			rmSync(folder, {recursive: true, force: true});
		},
	};
}

async function freePort(): Promise<number> {
	const server = createServer().listen(0, loopback);
	await once(server, 'listening');
	const {port} = server.address() as AddressInfo;
	await once(server.close(), 'close');
	return port;
}
