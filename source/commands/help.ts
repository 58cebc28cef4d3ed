import {commands} from './index.ts';

const usages = Array.from(commands, ([name, {operands, does}]) => `  ${`${name} LOG ${operands}`.padEnd(18)}${does}`);

export const help = `Explore a Terraform or OpenTofu trace log.

Usage
  tftrace LOG                 Open the explorer; press ? in it for the keys
  tftrace COMMAND LOG [...]   Print one answer

  LOG is a file, a .gz file, or - for standard input. With no LOG, tftrace
  reads a pipe, or else the file in $TF_LOG_PATH.

Record a log
  TF_LOG=trace terraform plan > trace.log 2>&1
  TF_LOG=trace terraform apply saved.tfplan 2>&1 | tftrace
  On Terraform 1.13 and later, TF_GRAPH_TRACE=1 adds the graph after each step.

Commands
${usages.join('\n')}

Flags
  --json            Print one JSON document
  --format NAME     text, markdown, json, and where they fit dot, mermaid,
                    targets (deps) or trace (timeline)
  --reveal          Do not mask secrets
  --at LINE         Choose a graph by its dump's line, or by
  --run N, --build ID|KIND, --step NAME|N    (twice, for diff)
  --reverse, --raw  deps: dependents; every node
  --all             steps, calls: fold nothing
  --limit N         find: how many matches
  --node NODE, --level LEVEL, --source NAME, --grep PATTERN, --lines A-B, -n
                    log: filters; line numbers
  --version, --help

Examples
  tftrace summary trace.log --format markdown
  tftrace deps trace.log 'launch conf'
  tftrace why trace.log aws_instance.web aws_vpc.main
  tftrace diff yesterday.log today.log
  tftrace log trace.log --node aws_instance.web --level debug -n
`;
