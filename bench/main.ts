import {availableParallelism, cpus, loadavg, release, totalmem, type} from 'node:os';
import {duration} from './figures.ts';
import {type Findings, markdown} from './report.ts';
import {commands} from './sections/commands.ts';
import {endurance} from './sections/endurance.ts';
import {keys} from './sections/keys.ts';
import {scaling} from './sections/scaling.ts';
import {search} from './sections/search.ts';
import {shapes} from './sections/shapes.ts';
import {startup} from './sections/startup.ts';
import {summary} from './sections/summary.ts';
import {views} from './sections/views.ts';
import {chosenSections, mostRuns, wantsHelp} from './settings.ts';

const sections = new Map(Object.entries({summary, startup, keys, search, scaling, endurance, views, commands, shapes}));

const help = `Usage: npm run bench -- [SECTION...] [--logs FOLDER] [--runs N]

Sections: ${[...sections.keys()].join(', ')}

  --logs FOLDER        Big logs, plain or .xz (../shared/logs/big); any that it lacks are recorded
  --runs N             The most runs behind a median (5)
  TFTRACE_BENCH_CACHE  Where unpacked, recorded and derived logs are kept; they take 4 GB
  TOOLS                Where micromamba installs Terraform, OpenTofu and lnav
  LNAV                 The lnav to compare with, if not the one on PATH
  TFTRACE              Another bundle to measure`;

if (wantsHelp || chosenSections.some(name => !sections.has(name))) {
	console.log(help);
	process.exit(wantsHelp ? 0 : 2);
}

const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${release()}`;
// Node reads those certificates at every start, which can double the time of `node -e 0`.
const certificates = process.env.NODE_EXTRA_CA_CERTS ? ', with `NODE_EXTRA_CA_CERTS` set' : '';
const conditions = `Node ${process.versions.node}${certificates}; load average ${loadavg()[0]!.toFixed(1)} at the start; medians of up to ${mostRuns} runs`;
const findings: Findings[] = [];
for (const name of chosenSections.length > 0 ? chosenSections : sections.keys()) {
	const started = performance.now();
	try {
		findings.push(await sections.get(name)!());
		console.error(`Measured ${name} in ${duration(performance.now() - started)}`);
	} catch (error) {
		// One broken section does not cost the minutes that the others took.
		console.error(`Could not measure ${name}:`, error);
		process.exitCode = 1;
	}
}
console.log(`${machine}. ${conditions}.\n\n${markdown(findings)}`);
