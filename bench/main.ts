import {availableParallelism, cpus, loadavg, release, totalmem, type} from 'node:os';
import {duration} from './figures.ts';
import {type Findings, markdown} from './report.ts';
import {calls, cloud} from './sections/cloud.ts';
import {commands} from './sections/commands.ts';
import {endurance} from './sections/endurance.ts';
import {growth} from './sections/growth.ts';
import {keys} from './sections/keys.ts';
import {scaling} from './sections/scaling.ts';
import {search} from './sections/search.ts';
import {shapes} from './sections/shapes.ts';
import {startup} from './sections/startup.ts';
import {summary} from './sections/summary.ts';
import {views} from './sections/views.ts';
import {chosenSections, mostRuns, wantsHelp} from './settings.ts';

const sections = new Map(
	Object.entries({cloud, summary, calls, startup, keys, search, scaling, growth, endurance, views, commands, shapes}),
);

const help = `Usage: npm run bench -- [SECTION...] [--logs FOLDER] [--runs N]

Sections: ${[...sections.keys()].join(', ')}

  --logs FOLDER        The folder of logs ($TFTRACE_BENCH_LOGS, or ./logs). What its big/ lacks is recorded;
                       cloud and growth need the providers' logs in its incidents/
  --runs N             The most runs behind a median (5)
  TFTRACE_BENCH_CACHE  Where unpacked, recorded and derived logs are kept; they take 6 GB
  TOOLS                Where micromamba installs Terraform, OpenTofu and lnav
  LNAV                 The lnav to compare with, if not the one on PATH
  TFTRACE              Another bundle to measure`;

if (wantsHelp || chosenSections.some(name => !sections.has(name))) {
	console.log(help);
	process.exit(wantsHelp ? 0 : 2);
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${type()} ${release()}`;
// Node reads those certificates at every start, which can double the time of `node -e 0`.
const certificates = process.env.NODE_EXTRA_CA_CERTS ? ', with `NODE_EXTRA_CA_CERTS` set' : '';
const load = `load average ${loadavg()[0]?.toFixed(1)} at the start`;
const conditions = `Node ${process.versions.node}${certificates}; ${load}; medians of up to ${mostRuns} runs`;
const findings: Findings[] = [];
for (const [name, measure] of sections) {
	if (chosenSections.length > 0 && !chosenSections.includes(name)) continue;
	const started = performance.now();
	try {
		findings.push(await measure());
		console.error(`Measured ${name} in ${duration(performance.now() - started)}`);
	} catch (error) {
		// One broken section does not cost the minutes that the others took.
		console.error(`Could not measure ${name}:`, error);
		process.exitCode = 1;
	}
}
console.log(`${machine}. ${conditions}.\n\n${markdown(findings)}`);
