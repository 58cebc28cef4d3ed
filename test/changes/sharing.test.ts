import {expect, it} from 'vitest';
import {formatsOf} from '../../source/present/answer.ts';
import {changesAnswer} from '../../source/present/changes/changes.ts';
import {Guard} from '../../source/present/guard.ts';
import {sharedTrace} from '../../source/secrets/share/shared-trace.ts';
import type {Trace} from '../../source/store/trace.ts';
import {openText} from '../helpers/logs.ts';
import {fixture, inputs, listedFrom, listedIn, logOf, planLines} from './recorded.ts';

/** Every value in the recorded configurations has this word, map keys and the lines of a script included. */
const planted = /\bVALUE/;

const texts = {
	'a merged log': inputs.merged('reasons-1.15.5'),
	"OpenTofu's console": inputs.console('reasons-tofu'),
	"Terraform 0.12's console": inputs.console('old-0.12.31'),
	"Terraform 0.11's console": inputs.console('old-0.11.14'),
	"Terraform 0.11's apply": inputs.trace('old-0.11.14-apply'),
	'-json output': fixture('console/reasons-1.15.5.jsonl'),
};

function markdownOf(trace: Trace): string {
	const revealing = new Guard(true);
	return formatsOf(changesAnswer(trace, trace.store.runs, false, revealing), revealing).markdown?.() ?? '';
}

it.each(Object.entries(texts))('the Markdown of %s holds no value, even with secrets revealed', async (_, text) => {
	const markdown = markdownOf(await openText(text));
	expect(text).toMatch(planted);
	expect(markdown).toMatch(/^### Changes.*\n\n```text\nPlan: \d+ to replace/);
	expect(markdown).not.toMatch(planted);
});

it.each(Object.entries(texts))('the copy of %s gives the same changes, and holds no value', async (_, text) => {
	const trace = await openText(text);
	const copy = sharedTrace(trace);
	const comparable = (each: Trace) => listedIn(each).map(({importId, ...rest}) => rest);
	const lines = Array.from({length: copy.text.lineCount}, (_, index) => copy.text.line(index + 1));
	expect(lines.filter(line => planted.test(line))).toEqual([]);
	expect(comparable(copy)).toEqual(comparable(trace));
});

it("leaves the values and keys of a provider's warning out of the Markdown", async () => {
	const markdown = markdownOf(
		await openText(
			logOf('plan', [
				...planLines({}, {'a_x.disk': 'Update'}),
				'[WARN]  Provider "example/a" produced an unexpected new value for a_x.disk during refresh.',
				'      - .tags["VALUE.key"]: was cty.StringVal("VALUE-1"), but now cty.StringVal("VALUE-2")',
				'      - .note: was null, but now cty.StringVal("")',
			]),
		),
	);
	expect(markdown).toContain('update   a_x.disk  tags changed outside Terraform\n');
	expect(markdown).not.toMatch(planted);
});

it('names attributes through nested blocks, but never from inside a value', async () => {
	const [change] = await listedFrom(`Terraform will perform the following actions:

  # a_x.host must be replaced
-/+ resource "a_x" "host" {
      ~ policy = jsonencode(
          ~ {
              ~ VALUE_key = "a" -> "b" # forces replacement
            }
        )

      ~ disk {
          ~ size = 8 -> 9 # forces replacement
          ~ name = "a" -> "b"
        }

      + network { # forces replacement
          + subnet = "a"
        }
    }

Plan: 1 to add, 0 to change, 1 to destroy.
`);
	expect(change?.attributes).toEqual(['policy', 'disk.size', 'network']);
});
