// To prepare `npm install --global GIT_URL`, npm runs `npm install` in a temporary clone, which inherits `--global`.
// That links the clone into the global folder. The package is then unpacked through the link, and deleted with the
// clone. This puts back the empty folder that the outer npm is about to fill.
import {lstatSync, mkdirSync, realpathSync, unlinkSync} from 'node:fs';
import {join} from 'node:path';

const {_PACOTE_NO_PREPARE_: isTemporaryClone, npm_config_global_prefix: prefix, npm_package_name: name} = process.env;

if (isTemporaryClone && prefix && name) {
	const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
	if (leadsHere(installed)) {
		unlinkSync(installed);
		mkdirSync(installed);
	}
}

function leadsHere(path) {
	try {
		return lstatSync(path).isSymbolicLink() && realpathSync(path) === realpathSync('.');
	} catch {
		return false;
	}
}
